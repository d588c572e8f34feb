"""What `Process` may return."""

GOFORWARD, TURNLEFT, TURNRIGHT, GRAB, SHOOT, CLIMB = range(6)
