"""Marking a whole problem sheet.

`assignment` reads the teacher's file, and `headings` finds the answers in a student's. Each kind of question
is a function that takes the question's table and gives a `Marker`. `results` puts them together.
"""
