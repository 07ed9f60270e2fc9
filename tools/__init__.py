"""Commands for contributors and instructors. Run them from the root: python -m tools.refresh"""
