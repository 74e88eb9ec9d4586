"""The two contest programs, and test data for them."""
