"""A whole class: its download, its output folder, its report, its marks and their export."""
