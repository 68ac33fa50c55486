//! Boards, circles and graphs in their true shapes.
