"""PDF: from placed characters to lines, from lines to blocks, from blocks to a paper."""
