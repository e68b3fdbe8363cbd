"""Marks and feedback, in the forms that a spreadsheet, Moodle and Canvas take."""
