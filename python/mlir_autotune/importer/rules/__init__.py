"""The rules, by family. Importing a file adds its rules to the table."""

from . import (
    attention,
    convolutions,
    factories,
    indexing,
    norms,
    pointwise,
    pools,
    products,
    reductions,
    views,
)

__all__ = [
    "attention",
    "convolutions",
    "factories",
    "indexing",
    "norms",
    "pointwise",
    "pools",
    "products",
    "reductions",
    "views",
]
