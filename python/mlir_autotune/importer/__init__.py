"""Writes graphs of ATen ops as linalg on tensors.

`builder` and `scalars` write MLIR's text, and `structured` the usual linalg ops with them. Each
file in `rules` adds a family of ATen ops to `table`, and `graph` applies those rules.
"""
