//! The workbooks and drafts that go to the players.
