"""Pommerman's built-in players. Each is made as `Class(game, player, random)`, and its options follow."""

from planners.agents import PLANNERS

AGENTS = {
    "champion": "planners.pommerman.champion:Champion",
    "rule-based": "planners.pommerman.rule_based:RuleBased",
} | PLANNERS
