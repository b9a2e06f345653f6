"""The general edits. Each rule yields the small changes that it can make to one piece of any function."""

from collections.abc import Callable

from ..confusions import Changes
from ..syntax import Place
from . import functions, indexes, lines, operators, results, values

Rule = Callable[[Place], Changes]
COMMON: list[Rule] = [
    functions.another_function,
    functions.another_axis,
    functions.another_option,
    operators.another_conjunction,
    indexes.other_end,
    operators.swapped,
    functions.step_taken_out,
    functions.one_argument_kept,
    indexes.entry_picked,
    functions.last_step_put_in,
    indexes.off_by_one,
    operators.brackets_dropped,
    operators.brackets_moved,
    operators.another_operator,
    lines.indented_otherwise,
    lines.lines_exchanged,
    operators.operand_dropped,
    values.two_exchanged,
]
"""The rules that give few edits, all of them likely. Where two explain an answer, the first is named."""
NUMEROUS: list[Rule] = [
    values.another_variable,
    values.variables_exchanged,
    values.another_number,
    functions.step_put_in,
    indexes.slice_put_in_or_taken_out,
]
ONLY_FOR_THE_ANSWER: list[Rule] = [
    functions.last_step_put_in,
    functions.step_put_in,
    operators.brackets_moved,
    indexes.entry_picked,
]
"""These can reach a student's numbers by a route that their code never took, and so describe it falsely."""
FOR_THE_REFERENCE_LAST: list[Rule] = [
    results.result_changed,
    results.weights_dropped,
    operators.brackets_moved,
    results.last_steps_undone,
    indexes.one_entry_for_all,
]
"""These say less about the student's code than the others, so they are named only if no other fits."""
