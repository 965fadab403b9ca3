import numpy as np
import pytest

import alvinn
from alvinn import AlvinnError, net
from alvinn.exercise.loading import load_cost
from alvinn.exercise.student import load_checked_cost, write_starter

RETURN = 'return J, np.concatenate([D1.ravel("F"), D2.ravel("F")])'


@pytest.fixture
def written(tmp_path, solution):
    """The solution with each (old, new) replaced, as FILE.py:FUNCTION."""

    def write(*edits):
        (tmp_path / "mine.py").write_text(solution(("cost_and_gradient", "f"), *edits))
        return f"{tmp_path / 'mine.py'}:f"

    return write


def test_our_own_function_passes_on_every_net():
    verdict = alvinn.gradcheck()
    assert (verdict.faults, verdict.unhandled) == ([], {})
    assert 0 < verdict.worst.check.relative_difference < 1e-9


def test_one_hidden_layer_is_enough(written):
    verdict = alvinn.gradcheck(written())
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
    assert alvinn.gradcheck(written(edit)).faults == []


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
    ("lam / m *", "0 *", "the gradient does not change with lambda", "It is missing"),
    ("[:, 1:] ** 2", " ** 2", "The penalty in J", "The bias is penalised"),
    ("lam / (2 * m)", "lam / 2", "The penalty in J", "The 1/m is missing"),
    ("lam / (2 * m)", "lam / 2 * m", "The penalty in J", "multiplied by m, not divided"),
    ("lam / (2 * m)", "0", "The penalty in J", "does not change with lambda"),
    (" + np.sum(T2[:, 1:] ** 2)", "", "The penalty in J", "Layer 2's weights are left out"),
    ("J = np.sum", "J = m * np.mean", "J is not the lecture's", "averaged over the K outputs"),
    ('"F"', '"C"', "h is not the lecture's", "row by row"),
    ("h = g(a2 @ T2.T)", "h = g(a2 @ T2.T / 3)", "h is not the lecture's", "Check each layer"),
    ("exp(-z)", "exp(z)", "h is not the lecture's", "e^z where it needs e^-z"),
    ("d3 = h - Y", "d3 = h - Y.round()", "With targets between 0 and 1", ""),
]


@pytest.mark.parametrize(("old", "new", "place", "cause"), BUGS)
def test_a_bug_is_placed_and_named(written, old, new, place, cause):
    (fault,) = alvinn.gradcheck(written((old, new))).faults
    assert place in fault
    assert cause in fault


E_TO_Z, SLOPE = ("exp(-z)", "exp(z)"), (" * g(z2) * (1 - g(z2))", "")
SLIPS = [
    ([E_TO_Z], [1]),
    ([("h = g(a2 @ T2.T)", "h = g(a2 @ T2.T / 3)")], [1]),
    ([("z2 = a1 @ T1.T", "z2 = X @ T1[:, 1:].T")], [1]),
    ([('"F"', '"C"')], [1]),
    ([('order="F"', 'order="C"')], [1]),
    ([("np.log(1 - h)) / m", "np.log(1 - h))")], [2]),
    ([("np.log(1 - h)", "np.log(h - 1)")], [2, 3]),  # NaN hides the penalty
    ([("[:, 1:] ** 2", " ** 2")], [3]),
    ([SLOPE], [4]),
    ([('ravel("F")', "ravel()")], [4]),
    ([("lam / m * T1", "lam * T1")], [5]),
    ([E_TO_Z, SLOPE], [1, 4]),
    ([E_TO_Z, ("np.log(1 - h)) / m", "np.log(1 - h))")], [1, 2]),
    ([("d3 @ T2", "d3 @ T2.T")], [4, 5]),  # an error, after J is finished
    ([(RETURN, "return J, [D1, D2]")], [5]),
    ([(RETURN, "return 0.5 * theta @ theta, theta")], [2, 3, 4, 5]),
]


def test_a_gradient_unrolled_by_rows(written):
    faults = alvinn.gradcheck(written(('ravel("F")', "ravel()"))).faults
    assert faults
    assert all("unrolled row by row" in fault for fault in faults)


def test_a_wrong_cost_fails_even_with_its_own_true_gradient(written):
    squared = ("-Y * np.log(h) - (1 - Y) * np.log(1 - h)", "(h - Y) ** 2 / 2")
    verdict = alvinn.gradcheck(written(squared, ("d3 = h - Y", "d3 = (h - Y) * h * (1 - h)")))
    assert verdict.worst.check.passed
    assert "squared error" in verdict.faults[0]


def test_a_bug_that_only_deeper_nets_show():
    def cost_function(theta, layers, X, Y, lam):
        J, gradient = net.cost_and_gradient(theta, layers, X, Y, lam)
        for D in net.roll(gradient, layers)[:-2]:
            D[:, 0] *= -1
        return J, gradient

    assert alvinn.gradcheck(cost_function).faults == [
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
        ("a1 @ T1.T", "a1 @ T1", "Here a1 is (11, 4), T1 is (5, 4). The line is: z2 = a1 @ T1"),
        ("T2[:, 1:] ** 2", "T2[:, 1:] ^ 2", "line 16: in Python a square is ** 2"),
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
    with pytest.raises(AlvinnError, match="There is no h yet"):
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
def test_a_failure_in_training_gets_one_line(written, teacher_drive, new, hidden, words):
    theirs = load_checked_cost(written(("d3 = h - Y", new)))
    with pytest.raises(AlvinnError, match=words):
        alvinn.train(teacher_drive, cost=theirs, hidden=hidden, views=False)


def test_their_backprop_is_what_learns_and_the_model_says_whose(written, teacher_drive):
    signed = ("import numpy", "__author__ = 'student-001'\nimport numpy")
    options = {"steps": 50, "views": False}
    theirs = alvinn.train(teacher_drive, cost=written(signed), **options)
    assert theirs.notes["cost_function"] == "student-001 (mine.py:f)"

    def idle_on_real_nets(theta, layers, X, Y, lam):
        J, gradient = net.cost_and_gradient(theta, layers, X, Y, lam)
        return J, gradient * (layers[0] < 100)

    idle = alvinn.train(teacher_drive, cost=idle_on_real_nets, **options)
    assert idle.notes["cost_function"] == "idle_on_real_nets"
    assert idle.curve[-1] > 3 * theirs.curve[-1]


@pytest.mark.parametrize(("edits", "lost"), SLIPS)
def test_a_slip_fails_its_own_step_alone(written, edits, lost):
    steps = alvinn.gradcheck(written(*edits)).steps
    assert [number for number, step in enumerate(steps, 1) if not step.right] == lost


def test_a_function_written_in_a_cell_gets_a_tick_for_each_step(solution):
    head, body = solution().split("    J = np.sum")
    lines = f"    J = np.sum{body}".splitlines(keepends=True)
    start = "    J, D1, D2 = 0.0, 0 * T1, 0 * T2\n"
    for done, count in enumerate((0, 1, 2, 6, 8), 1):
        exec(head + start + "".join(lines[:count]) + lines[-1], cell := {})
        verdict = alvinn.gradcheck(cell["cost_and_gradient"])
        assert [step.state for step in verdict.steps] == ["right"] * done + ["to do"] * (5 - done)
        assert verdict.passed == (done == 5)
        assert str(verdict).count("✓") == verdict._repr_html_().count("✓") == done
        assert len(repr(verdict)) < 100


def test_only_the_first_call_prints(written, capsys):
    alvinn.gradcheck(written(("d3 = h - Y", "d3 = h - Y; print(d3.shape)")))
    assert capsys.readouterr() == ("", "(11, 7)\n")


def test_a_call_in_place_of_the_function_is_explained():
    with pytest.raises(AlvinnError, match="no brackets"):
        alvinn.gradcheck((1.0, np.zeros(3)))
