#error from the header
