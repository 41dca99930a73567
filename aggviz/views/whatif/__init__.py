"""Words and charts for sweeps, designed teams and claims."""
