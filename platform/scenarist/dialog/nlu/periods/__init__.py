"""Two slots that hold the start and the finish of one period, such as a stay, a rental or the hire of a room."""
