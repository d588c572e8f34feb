"""Why a query follows: resolution proofs, their checker, and the fewest sentences that it takes."""
