"""For every exercise: right answers pass, each known mistake is told apart, and mutants are caught."""

import ast
import inspect
import re

import numpy as np
import pytest

from course_lib import check
from course_lib.authoring import Exercise, Question
from course_lib.checker import store
from course_lib.checker.diagnosis import judge
from course_lib.checker.questions import judge_prediction
from course_lib.checker.running import alike, run
from course_lib.checker.trial import Trial
from course_lib.exercises import answer_source
from course_lib.exercises.catalogue import ITEMS, LESSONS, mistake_source, mistakes_of
from course_lib.lessons.checking import items

EXERCISES = [name for name, item in ITEMS.items() if isinstance(item, Exercise)]
QUESTIONS = [name for name, item in ITEMS.items() if isinstance(item, Question)]

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult, ast.BitXor],
    ast.Mod: [ast.FloorDiv],
}
ATTRIBUTES = {
    "mean": "sum",
    "sum": "mean",
    "max": "min",
    "min": "max",
    "std": "var",
    "ones": "zeros",
    "zeros": "ones",
    "T": "real",
}


def define(name, source):
    names = inspect.unwrap(ITEMS[name].reference).__globals__ | {"__name__": "__main__"}
    exec(source, names)
    return names[name]


def mutants(source):
    """Yield the source with one operator, constant, method or variable changed."""
    tree = ast.parse(source)
    parameters = [argument.arg for argument in tree.body[0].args.args]
    for node in ast.walk(tree):
        changes = []
        if isinstance(node, ast.BinOp | ast.AugAssign):
            changes = [("op", operator()) for operator in OPERATORS.get(type(node.op), [])]
        elif isinstance(node, ast.Compare):
            changes = [("ops", [comparison()]) for comparison in (ast.Gt, ast.GtE, ast.Lt, ast.LtE)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            changes = [("value", node.value + 1), ("value", node.value - 1)]
        elif isinstance(node, ast.Attribute) and node.attr in ATTRIBUTES:
            changes = [("attr", ATTRIBUTES[node.attr])]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in parameters:
            changes = [("id", parameters[parameters.index(node.id) - 1])]
        for field, value in changes:
            original = getattr(node, field)
            setattr(node, field, value)
            yield ast.unparse(tree)
            setattr(node, field, original)


def fresh_arguments(exercise):
    """Yield data that the check has never seen, to decide independently whether a mutant is equivalent."""
    rng = np.random.default_rng(7)
    for case in exercise.cases * 3:
        yield {
            name: value * rng.uniform(0.6, 1.4, np.shape(value))
            if np.asarray(value).dtype == float
            else value
            for name, value in exercise.arguments(case).items()
        }


def test_names_are_unique_and_everything_has_hints():
    assert len(ITEMS) == sum(map(len, LESSONS.values()))
    assert all(len(item.hints) in (2, 3) and item.why for item in ITEMS.values())


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_and_other_right_answers_pass(name):
    assert len(ITEMS[name].other_answers) >= 2
    assert list(items.of_right_answers(ITEMS[name])) == []


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_gets_its_own_feedback(name):
    assert ITEMS[name].mistakes
    assert list(items.of_mistakes(ITEMS[name])) == []


@pytest.mark.parametrize("name", EXERCISES)
def test_a_mistake_has_one_readable_name_and_its_own_words(name):
    exercise = ITEMS[name]
    made = set(exercise.mistakes)
    assert len({each.name for each in made}) == len({each.feedback for each in made}) == len(made)
    assert all(re.fullmatch(r"[a-z][a-z0-9_]+", each.name) and each.feedback and each.report for each in made)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", EXERCISES)
def test_an_answer_with_no_known_mistake_is_not_given_one(name):
    exercise = ITEMS[name]

    def a_little_out(*arguments):
        right = exercise.reference(*arguments)
        return tuple(np.add(part, 0.37) for part in right) if len(exercise.parts) > 1 else np.add(right, 0.37)

    verdict = judge(exercise, a_little_out)
    assert (verdict.state, verdict.mistakes) == ("not yet", [])


@pytest.mark.parametrize("name", EXERCISES + QUESTIONS)
def test_every_mistake_pastes_into_an_empty_notebook_and_is_named_again(name):
    for mistake in mistakes_of(name):
        store.start_afresh()
        source, names = mistake_source(name, mistake), {"check": check}
        exec(source, names)
        if name in EXERCISES:
            check(name, names[name])
        assert store.current().latest()[name].mistakes == (mistake,), source


@pytest.mark.parametrize("name", EXERCISES)
def test_mutants_are_rejected_unless_equivalent(name):
    exercise, rejected = ITEMS[name], 0
    for source in mutants(answer_source(name)):
        mutant = define(name, source)
        if not Trial(exercise, exercise.cases, mutant).is_right():
            rejected += 1
            continue
        for arguments in fresh_arguments(exercise):
            assert alike(run(mutant, arguments), run(exercise.reference, arguments), len(exercise.parts)), (
                source
            )
    assert rejected


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_option_gets_its_own_reply(name):
    question = ITEMS[name]
    check(name, ast.literal_eval(answer_source(name)), strict=True)
    assert len(set(question.replies.values())) == len(question.replies) >= 2
    assert list(items.of_replies(question)) == []
    assert all(
        judge_prediction(question, wrong).lines[1].endswith(question.why) for wrong in question.replies
    )
