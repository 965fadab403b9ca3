import json

import pytest

from alvinn.cli.main import main

NOISY_AND_WRONG = """\
from alvinn import net
print("loading")

def f(theta, layers, X, Y, lam):
    print("called")
    J, gradient = net.cost_and_gradient(theta, layers, X, Y, lam)
    net.roll(gradient, layers)[1][:, 0] += lam / len(X) * net.roll(theta, layers)[1][:, 0]
    return J, gradient
"""


@pytest.fixture
def gradcheck(capsys, tmp_path, monkeypatch):
    """Runs the command in an empty folder. Returns its exit code or error line, and its stdout."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["gradcheck", *arguments])
        return ended.value.code, capsys.readouterr().out

    return run


def test_our_gradient_passes(gradcheck):
    code, out = gradcheck("--json")
    assert code == 0
    assert 0 < json.loads(out)["relative_difference"] < 1e-9

    rows = [line.split() for line in gradcheck()[1].splitlines() if line.startswith("Theta")]
    assert len(rows) >= 6
    for *_, backprop, numerical in rows:
        assert float(backprop) == pytest.approx(float(numerical), abs=1e-8)


def test_a_wrong_gradient_fails_in_words_and_in_json(gradcheck, tmp_path):
    (tmp_path / "mine.py").write_text(NOISY_AND_WRONG)
    code, out = gradcheck("--cost", "mine.py:f")
    assert code == 1
    assert "layer 2's bias (Theta2). The bias is penalised" in out
    marked = [line for line in out.splitlines() if line.endswith("differs")]
    assert marked
    assert all(line.startswith("Theta2") and ", 0]" in line for line in marked)

    code, out = gradcheck("--cost", "mine.py:f", "--json")
    facts = json.loads(out)
    assert (code, facts["passed"], len(facts["faults"])) == (1, False, 1)
    assert facts["relative_difference"] > 1e-3


def test_from_the_starter_to_a_pass(gradcheck, tmp_path):
    code, out = gradcheck("--starter", "my_cost.py")
    assert code == 0
    check = out.splitlines()[-1].split()[2:]
    code, out = gradcheck(*check, "--json")
    assert (code, json.loads(out)["passed"]) == (1, False)
    assert set(json.loads(out)["steps"].values()) == {"to do"}

    path = tmp_path / "my_cost.py"
    step = "from alvinn import net; a = net.forward(Thetas, X); J = net.cost(Thetas, a, Y, lam)"
    path.write_text(path.read_text().replace("J = 0.0", step))
    code, out = gradcheck(*check)
    assert code == 1
    assert "backpropagation has not filled it in" in out
    assert "J is not" not in out

    step = "unroll(net.gradients(Thetas, a, Y, lam))"
    path.write_text(path.read_text().replace("unroll(Ds)", step))
    assert "already exists" in gradcheck("--starter", "my_cost.py")[0]
    code, out = gradcheck(*check)
    assert code == 0
    assert "Passed" in out


def test_every_cost_is_checked_each_with_its_own_helper(gradcheck, tmp_path):
    right = "from alvinn.net import cost_and_gradient as f"
    for folder, helper in ("a", NOISY_AND_WRONG), ("b", right), ("c", "def f("):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "helper.py").write_text(helper)
        (tmp_path / folder / "mine.py").write_text("from helper import f")
    costs = [word for folder in "acb" for word in ("--cost", f"{folder}/mine.py:f")]
    code, out = gradcheck(*costs, "--json")
    assert (code, json.loads(out)["passed"]) == (1, False)
    assert [check["passed"] for check in json.loads(out)["checks"]] == [False, False, True]
    assert "1 of 3 passed" in gradcheck(*costs)[1]
    assert gradcheck(*costs[-2:], *costs[-2:])[0] == 0
