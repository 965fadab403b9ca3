import numpy as np
import pytest

import alvinn
from alvinn import AlvinnError, net
from alvinn.driving.drive import Drive, scripted_samples
from alvinn.driving.evaluation import evaluate
from alvinn.exercise.check import examine
from alvinn.exercise.code import load_cost
from alvinn.exercise.student import load_checked_cost, write_starter
from alvinn.recordings.recording import from_samples
from alvinn_sim.world import Course

# The course's exercise, done the textbook way, with nothing from alvinn.
SOLUTION = """\
import numpy as np

def g(z):
    return 1 / (1 + np.exp(-z))

def f(theta, layers, X, Y, lam):
    n, s, K = layers
    m = X.shape[0]
    T1 = theta[: s * (n + 1)].reshape((s, n + 1), order="F")
    T2 = theta[s * (n + 1) :].reshape((K, s + 1), order="F")
    a1 = np.hstack([np.ones((m, 1)), X])
    z2 = a1 @ T1.T
    a2 = np.hstack([np.ones((m, 1)), g(z2)])
    h = g(a2 @ T2.T)
    J = np.sum(-Y * np.log(h) - (1 - Y) * np.log(1 - h)) / m
    J += lam / (2 * m) * (np.sum(T1[:, 1:] ** 2) + np.sum(T2[:, 1:] ** 2))
    d3 = h - Y
    d2 = (d3 @ T2)[:, 1:] * g(z2) * (1 - g(z2))
    D1 = d2.T @ a1 / m
    D2 = d3.T @ a2 / m
    D1[:, 1:] += lam / m * T1[:, 1:]
    D2[:, 1:] += lam / m * T2[:, 1:]
    return J, np.concatenate([D1.ravel("F"), D2.ravel("F")])
"""
RETURN = SOLUTION.splitlines()[-1].strip()


@pytest.fixture
def written(tmp_path):
    """The solution with each (old, new) replaced, as FILE.py:FUNCTION."""

    def write(*edits):
        text = SOLUTION
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "mine.py").write_text(text)
        return f"{tmp_path / 'mine.py'}:f"

    return write


@pytest.fixture(scope="module")
def recording():
    drive = Drive(Course("one-lane", "clear", 0, 12.0))
    return from_samples(list(scripted_samples(drive, "teacher", 10)), drive.rig("teacher"))


def test_our_own_function_passes_on_every_net():
    verdict = examine(net.cost_and_gradient)
    assert (verdict.faults, verdict.unhandled) == ([], {})
    assert 0 < verdict.worst.check.relative_difference < 1e-9


def test_one_hidden_layer_is_enough(written):
    verdict = examine(load_cost(written()))
    assert verdict.faults == []
    assert list(verdict.unhandled) == ["more than one hidden layer", "no hidden layer"]
    assert verdict.worst.check.relative_difference < 1e-9


@pytest.mark.parametrize(
    "edit",
    [
        (
            "np.log(h) - (1 - Y) * np.log(1 - h)",
            "np.log(h + 1e-8) - (1 - Y) * np.log(1 - h + 1e-8)",
        ),
        ("return J,", "return np.array([[J]]),"),
        ("return J,", "return np.float32(J),"),
    ],
)
def test_harmless_habits_pass(written, edit):
    assert examine(load_cost(written(edit))).faults == []


L1, L2 = "layer 1's bias and weights (Theta1)", "layer 2's bias and weights (Theta2)"
BUGS = [
    (" * g(z2) * (1 - g(z2))", "", f"The gradient is wrong for {L1}.", "lacks the sigmoid's slope"),
    ("g(z2) * (1 - g(z2))", "g(g(z2)) * (1 - g(g(z2)))", f"for {L1}.", "taken at a, not at z"),
    ("(d3 @ T2)[:, 1:]", "(d3 @ T2)[:, :-1]", f"for {L1}.", "drops its last entry"),
    ("a2 / m", "a2", f"The gradient is wrong for {L2}.", "The 1/m is missing"),
    ("d3 = h - Y", "d3 = Y - h", f"for {L1}, and {L2}.", "The sign is reversed."),
    ("d3 = h - Y", "d3 = (h - Y) * h * (1 - h)", f"for {L1}, and {L2}.", "just h - y"),
    (" * g(z2) * (1 - g(z2))", " * m", f"for {L1}.", "a * (1 - a); also, the 1/m is missing"),
    ("d3.T @ a2", "d3[-1:].T @ a2[-1:]", f"for {L2}.", "Only the last example"),
    ("    return J", "    D2[:, 0] = 0\n    return J", "for layer 2's bias (Theta2).", "zeros"),
    ("    return J", "    D1[2, 2] += 1e-4\n    return J", "for layer 1's weights (Theta1).", ""),
    (
        "D2[:, 1:] += lam / m * T2[:, 1:]",
        "D2 += lam / m * T2",
        "The penalty's gradient is wrong for layer 2's bias (Theta2).",
        "The bias is penalised",
    ),
    ("lam / m * T1", "lam * T1", "penalty's gradient is wrong for layer 1's weights", "1/m is"),
    ("lam / m *", "0 *", "weights (Theta1), and layer 2's weights (Theta2).", "It is missing"),
    ("[:, 1:] ** 2", " ** 2", "The penalty in J", "The bias is penalised"),
    ("lam / (2 * m)", "lam / 2", "The penalty in J", "The 1/m is missing"),
    ("lam / (2 * m)", "0", "The penalty in J", "does not change with lambda"),
    (" + np.sum(T2[:, 1:] ** 2)", "", "The penalty in J", "Layer 2's weights are left out"),
    ("J = np.sum", "J = m * np.mean", "J is not the lecture's", "averaged over the K outputs"),
    ('"F"', '"C"', "J is not the lecture's", "row by row"),
    ("h = g(a2 @ T2.T)", "h = g(a2 @ T2.T / 3)", "J is not the lecture's", "forward propagation"),
    ("d3 = h - Y", "d3 = h - Y.round()", "With targets between 0 and 1", ""),
]


@pytest.mark.parametrize(("old", "new", "place", "cause"), BUGS)
def test_a_bug_is_placed_and_named(written, old, new, place, cause):
    (fault,) = examine(load_cost(written((old, new)))).faults
    assert place in fault
    assert cause in fault


def test_a_gradient_unrolled_by_rows(written):
    faults = examine(load_cost(written(('ravel("F")', "ravel()")))).faults
    assert faults
    assert all("unrolled row by row" in fault for fault in faults)


def test_a_wrong_cost_fails_even_with_its_own_true_gradient(written):
    squared = ("-Y * np.log(h) - (1 - Y) * np.log(1 - h)", "(h - Y) ** 2 / 2")
    verdict = examine(load_cost(written(squared, ("d3 = h - Y", "d3 = (h - Y) * h * (1 - h)"))))
    assert verdict.worst.check.passed
    assert "squared error" in verdict.faults[0]


def test_a_bug_that_only_deeper_nets_show():
    def cost_function(theta, layers, X, Y, lam):
        J, gradient = net.cost_and_gradient(theta, layers, X, Y, lam)
        for D in net.roll(gradient, layers)[:-2]:
            D[:, 0] *= -1
        return J, gradient

    assert examine(cost_function).faults == [
        "With more than one hidden layer: The gradient is wrong for layer 1's bias (Theta1). "
        "The sign is reversed."
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def g(z):", "def g(z)", "mine.py, line 3: SyntaxError"),
        ("import numpy", "import numpi", "line 1: ModuleNotFoundError"),
        ("np.exp(-z)", "exp(-z)", "line 4: NameError"),
        ("a1 @ T1.T", "a1 @ T1", "line 12: ValueError"),
        ("z2 = a1 @ T1.T", "z2 = np.linalg.inv(a1)", "line 12: LinAlgError"),
        ("d3 = h - Y", "raise SystemExit", "line 17: SystemExit."),
        ("d3 = h - Y", "raise KeyError('a\\nb')", "line 17: KeyError"),
        ("d3 = h - Y", "raise NotImplementedError", "line 17: this part is not written yet"),
        ("d3 = h - Y", "T1[:, 0] = 0", "line 17: this changes theta, X or Y"),
        ("d3 = h - Y", "Y -= h", "line 17: this changes theta, X or Y"),
        ("def f(", "def other(", "no function called f. It has: g, other."),
        ("Y, lam):", "Y):", "must take (theta, layers, X, Y, lam)"),
        (RETURN, "pass", "returned None"),
        (RETURN, "return J", "End it with: return J, gradient"),
        (RETURN, "return theta, J", "J comes first"),
        (RETURN, "return J, [D1, D2]", "a list of 2 things as the gradient"),
        (RETURN, "return J, theta[:, None]", "shape (62, 1) as the gradient"),
        ("np.log(1 - h)", "np.log(h - 1)", "NaN or infinity in J"),
        ("a1 / m", "a1 / 0", "NaN or infinity in the gradient"),
    ],
)
def test_code_that_cannot_run_gets_one_line(written, old, new, words):
    with pytest.raises(AlvinnError) as caught:
        load_checked_cost(written((old, new)))
    assert words in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (r"C:\work\absent.py:f", r"There is no file C:\work\absent.py."),
        (r"C:\work\absent.py", "FILE.py:FUNCTION"),
        ("absent.py", "FILE.py:FUNCTION"),
        ("absent.py:", "FILE.py:FUNCTION"),
    ],
)
def test_a_spec_is_split_at_its_last_colon(spec, words):
    with pytest.raises(AlvinnError) as caught:
        load_cost(spec)
    assert words in str(caught.value)


def test_a_helper_file_beside_it_can_be_imported(written, tmp_path):
    (tmp_path / "my_sigmoid.py").write_text("def g(z):\n    return 1 / 0\n")
    with pytest.raises(AlvinnError, match=r"my_sigmoid\.py, line 2: ZeroDivisionError"):
        load_checked_cost(written(("def f(", "from my_sigmoid import g\ndef f(")))


def test_the_starter_is_recognised_and_never_overwritten(tmp_path):
    write_starter(path := tmp_path / "my_cost.py")
    with pytest.raises(AlvinnError, match="as the starter does"):
        load_checked_cost(f"{path}:cost_and_gradient")
    path.write_text("my work")
    with pytest.raises(AlvinnError, match="already exists"):
        write_starter(path)
    assert path.read_text() == "my work"


def test_training_refuses_a_wrong_gradient(written):
    with pytest.raises(AlvinnError, match=r"1/m is missing.*alvinn gradcheck --cost"):
        load_checked_cost(written(("a2 / m", "a2")))


def test_saturated_units_do_not_stop_a_naive_solution(written):
    rng, layers = np.random.default_rng(0), (6, 4, 3)
    theta = net.random_weights(layers, rng, epsilon=500).astype(np.float32)
    X, Y = rng.random((9, 6), np.float32), rng.random((9, 3), np.float32)
    assert not np.isfinite(load_cost(written())(theta, layers, X, Y, 1.0)[0])
    J, gradient = load_checked_cost(written())(theta, layers, X, Y, 1.0)
    our_J, our_gradient = net.cost_and_gradient(theta, layers, X, Y, 1.0)
    assert (J, gradient.dtype) == (pytest.approx(our_J), np.float32)
    assert gradient == pytest.approx(our_gradient, abs=1e-3)


@pytest.mark.parametrize(
    ("new", "hidden", "words"),
    [
        ("d3 = h - Y", (4, 4), "does not handle a net with more than one hidden layer"),
        ("d3 = h - Y; assert m < 100", (4,), "line 17: AssertionError"),
        ("d3 = (h - Y) / (m < 100)", (4,), "NaN or infinity in the gradient during training"),
    ],
)
def test_a_failure_in_training_gets_one_line(written, recording, new, hidden, words):
    theirs = load_checked_cost(written(("d3 = h - Y", new)))
    with pytest.raises(AlvinnError, match=words):
        alvinn.train(recording, cost_function=theirs, hidden=hidden, views=False)


def test_their_backprop_drives_the_car(written, recording, monkeypatch):
    theirs = load_checked_cost(written())
    monkeypatch.delattr("alvinn.net.optimisers.gradients")  # so ours cannot be what learns
    model = alvinn.train(recording, cost_function=theirs)
    road = Course("one-lane", "clear", 1000, 12.0)
    score = evaluate([model], road, km=0.5)
    assert score.interventions == 0
    assert score.offset_rms_m < 0.15
    assert evaluate("straight", road, km=0.5).interventions > 0
