"""Paper problems for lesson 06."""

from fractions import Fraction

from course_lib.content.common.exact_sums import dot
from course_lib.paper.dice import Dice, insist
from course_lib.paper.problem import Problem, Slip, multiple_choice
from course_lib.paper.writing import (
    data,
    is_short,
    matrix,
    num,
    over,
    products,
    term,
    total,
)


def normal_equation(dice: Dice) -> Problem:
    """A 2 by 2 normal equation."""
    m = dice.whole(3, 5)
    x, y = dice.distinct(m, -1, 4), dice.wholes(m, 0, 7)
    sx, sxx, sy, sxy = sum(x), int(dot(x, x)), sum(y), int(dot(x, y))
    determinant = m * sxx - sx**2
    insist(sx > 0)
    name, noun, own, mine, theirs, diagonal = dice.pick(
        [("w", "slope", m, sxy, sy, sxx), ("b", "intercept", sxx, sy, sxy, m)]
    )
    top = own * mine - sx * theirs
    answer = Fraction(top, determinant)
    insist(is_short(answer))
    return Problem(
        question=rf"For the line $\hat y = wx + b$, with $θ = (b, w)$, some data give"
        f"\n\n$$A^\\top A = {matrix([[m, sx], [sx, sxx]])} \\qquad A^\\top y = {matrix([[sy], [sxy]])}$$\n\n"
        f"Solve the normal equation for the {noun}, ${name}$.",
        answer=answer,
        working=[
            f"Find the determinant: ${m} × {sxx} − {sx}^2 = {determinant}$.",
            "Swap the diagonal, negate the rest, and divide by it: "
            rf"$(A^\top A)^{{−1}} = {over(1, determinant)} {matrix([[sxx, -sx], [-sx, m]])}$.",
            rf"Multiply its row for ${name}$ by $A^\top y$: "
            f"${name} = {over(f'{own} × {term(mine)} − {sx} × {term(theirs)}', determinant)} = "
            f"{num(answer)}$.",
        ],
        slips=[
            Slip(
                "other_parameter",
                (diagonal * theirs - sx * mine) / determinant,
                "That is the other parameter. The order is $θ = (b, w)$.",
            ),
            Slip("no_determinant", top, "Divide by the determinant."),
            Slip(
                "not_negated",
                (own * mine + sx * theirs) / determinant,
                "In the inverse, the entries off the diagonal change sign.",
            ),
            Slip(
                "not_swapped",
                (diagonal * mine - sx * theirs) / determinant,
                "In the inverse, the entries on the diagonal swap places.",
            ),
            Slip(
                "diagonal_only",
                Fraction(mine) / diagonal,
                "Each equation contains both $b$ and $w$. Solve them together.",
            ),
        ],
    )


def shapes(dice: Dice) -> Problem:
    """Shapes in the normal equation."""
    m, n = 10 * dice.whole(3, 20), dice.whole(2, 8)
    ones = "$A$ has a column of ones as well as the features."
    order = "A product has the rows of its first factor and the columns of its last."
    expression, rows, columns, why = dice.pick(
        [
            (r"A^\top A", "parameters", "parameters", r"$A^\top$ gives the rows, and $A$ the columns"),
            (
                r"(A^\top A)^{−1} A^\top",
                "parameters",
                "rows",
                r"The inverse gives the rows, and $A^\top$ the columns",
            ),
            (r"A (A^\top A)^{−1} A^\top", "rows", "rows", r"$A$ gives the rows, and $A^\top$ the columns"),
            (r"A (A^\top A)^{−1}", "rows", "parameters", "$A$ gives the rows, and the inverse the columns"),
        ]
    )
    size = {"rows": m, "parameters": n + 1}
    answer = f"{size[rows]} by {size[columns]}"
    others = [f"{a} by {b}" for a in size.values() for b in size.values() if f"{a} by {b}" != answer]
    no_ones = f"{n if rows == 'parameters' else m} by {n if columns == 'parameters' or rows == 'rows' else m}"
    return multiple_choice(
        dice,
        question=f"A model with an intercept is fitted to {m} observations of {n} features. "
        "Its design matrix is $A$. "
        f"How many rows by how many columns is ${expression}$?",
        answer=answer,
        working=[
            rf"{ones} So it is {m} by {n + 1}, and $A^\top$ is {n + 1} by {m}.",
            rf"$A^\top A$ is {n + 1} by {n + 1}, and so is its inverse.",
            f"{why}: the answer is {answer}.",
        ],
        slips=[Slip("no_ones", no_ones, ones), *(Slip("wrong_order", other, order) for other in others)],
    )


def missing_residual(dice: Dice) -> Problem:
    """Two missing residuals."""
    x, residuals = dice.distinct(5, 1, 7), [dice.signed(1, 4) for _ in range(4)]
    residuals.append(-sum(residuals))
    insist(dot(x, residuals) == 0)
    known, (u, v), gap = residuals[:3], residuals[3:], x[4] - x[3]
    plain, weighted = -sum(known), -dot(x[:3], known)
    return Problem(
        question=(
            "A line with an intercept was fitted by least squares. Two of its residuals, $u$ and "
            r"$v$, are missing. (A residual is $y − \hat y$, the error with the opposite sign.) Find "
            "$v$."
        )
        + data("point", {"$x$": x, "residual": [*known, "$u$", "$v$"]}),
        answer=v,
        working=[
            "The normal equation says that the residuals are at right angles to each column: "
            "the ones, and $x$.",
            f"The known residuals add up to ${total(known)} = {num(-plain)}$, so $u + v = {num(plain)}$.",
            f"Times $x$, they add up to ${products(x[:3], known)} = {num(-weighted)}$, so "
            f"${x[3]}u + {x[4]}v = {num(weighted)}$.",
            f"Subtract {x[3]} times the first equation from the second, and divide: "
            f"$v = {over(f'{num(weighted)} − {x[3]} × {term(plain)}', gap)} = {num(v)}$.",
        ],
        slips=[
            Slip("the_other", u, "That is $u$."),
            Slip("sum_alone", plain, "That is $u + v$. The residuals times $x$ also add up to zero."),
            Slip(
                "sign_lost",
                -v,
                "The missing residuals must cancel the known ones, so their sums have the opposite sign.",
            ),
        ],
    )


def singular(dice: Dice) -> Problem:
    """When there is no unique answer."""
    c, k = dice.whole(2, 9), dice.whole(2, 9)
    answer, mix = dice.pick(
        [
            (f"${c}x_1 − {k}x_2$", "$x_1$ and $x_2$"),
            (f"${c}x_1 + {k}$", "$x_1$ and the column of ones"),
            (f"${c} − x_2$", "$x_2$ and the column of ones"),
            (f"$(x_1 + x_2)/{c}$", "$x_1$ and $x_2$"),
        ]
    )
    curved = "is calculated from the other columns, but it is not a weighted sum of them."
    wrong = [
        Slip("square", dice.pick([f"${k}x_1^2$", f"$(x_2 − {k})^2$"]), f"A square {curved}"),
        Slip("product", dice.pick(["$x_1 x_2$", "$x_1 / x_2$"]), f"A product or a ratio {curved}"),
        Slip("logarithm", rf"$\log({c}x_1)$", f"A logarithm {curved}"),
    ]
    return multiple_choice(
        dice,
        question="A model has an intercept and two unrelated, positive features, $x_1$ and $x_2$, each "
        "with many different "
        r"values. Which third feature would leave $A^\top A$ with no inverse?",
        answer=answer,
        working=[
            r"$A^\top A$ has no inverse exactly when one column of $A$ is a weighted sum of the others.",
            f"{answer} is a weighted sum of {mix}. The other three are not linear.",
        ],
        slips=wrong,
    )
