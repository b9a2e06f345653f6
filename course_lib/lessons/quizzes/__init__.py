"""The paper problems as pools of questions, which Moodle or Canvas draws from and marks."""
