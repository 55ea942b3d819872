"""Drawing diagrams and charts as pictures."""
