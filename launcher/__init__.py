"""What `run.py` does before rapport can run. It needs only the standard library of Python 3.8."""
