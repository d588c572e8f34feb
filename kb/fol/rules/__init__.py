"""Facts and rules without functions (Datalog), evaluated a set at a time.

`translation` turns sentences into rules, `demand` narrows them to one question, `joins` compiles each, and
`evaluation` runs them until nothing is new. A `Database` keeps that work, and a `Program` puts
questions to it. Horn sentences with functions are answered by `tabled` backward chaining.
"""
