"""Choosing between a schema and its alternative, by the columns that a table has."""

from collections.abc import Callable, Mapping

from aggviz.tables.schema import MissingColumnsError, Schema, Table


def read_fitting_form(
    read: Callable[[Schema, Mapping[str, str]], Table], schema: Schema, mapping: Mapping[str, str]
) -> Table:
    """The table in the first form whose required columns are there. If there is none, the error is the nearest's."""
    misses = []
    for form in schema.forms:
        own = {column.name for column in form.columns}
        try:
            return read(form, {role: header for role, header in mapping.items() if role in own})
        except MissingColumnsError as miss:
            # Its traceback would hold on to all that was read.
            misses.append(miss.with_traceback(None))
    raise max(misses, key=lambda miss: len(miss.sources))
