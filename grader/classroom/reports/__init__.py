"""What people read in an output folder: each student's pages, and the class report."""
