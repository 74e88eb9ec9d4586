"""Sanmill's engine protocol from both ends: answering it, and playing matches against programs that do."""
