"""The words round the boards, as HTML for the canvas and for reports."""
