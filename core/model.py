"""What every model offers, and what training returns."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar, runtime_checkable

from numpy.typing import ArrayLike

from .arrays import Labels, Matrix, Vector, read_only


@runtime_checkable
class Model(Protocol):
    @property
    def weight_count(self) -> int: ...

    def probabilities(self, X: ArrayLike) -> Matrix:
        """(m, 10) scores from 0 to 1; column k is the digit k."""

    def predict(self, X: ArrayLike) -> Labels:
        """(m,) digits."""


M_co = TypeVar("M_co", bound=Model, covariant=True)


@dataclass(frozen=True, eq=False)
class Fit(Generic[M_co]):
    model: M_co
    converged: bool
    costs: Vector  # J after each iteration
    seconds: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "costs", read_only(self.costs))
