"""What the program asks the student, besides approvals."""
