"""From a student's text to the steps of `kb.grading.steps`. Only this package looks at words.

`layout` and `lettering` find the label and the text of each line. `notation` and `first_order` read formulas.
`justification` reads what is claimed for a formula, and `asides` finds the remarks in that. `prose` tells
steps from other lines, and `misreading` finds the faults that may be ours and not the student's.
"""
