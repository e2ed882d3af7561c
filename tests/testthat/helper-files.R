# A file with exactly these bytes, in a folder that goes when the test ends.
text_file <- function(text, name = "file.txt", env = parent.frame()) {
  path <- file.path(withr::local_tempdir(.local_envir = env), name)
  writeBin(if (is.raw(text)) text else charToRaw(enc2utf8(paste(text, collapse = "\n"))), path)
  path
}

quiet <- function(code) suppressMessages(code, "hypercomm_message")

read_text <- function(text, name = "file.txt", ...) read_hypergraph(text_file(text, name), ...)
read_web <- function(text, name = "web.csv", ...) read_bipartite(text_file(text, name), ...)

spelled <- function(words, ...) as_hypergraph(strsplit(words, ""), ...)
spelling <- function(x) unname(vapply(as.list(x), paste, "", collapse = ""))
dense <- function(x) as.matrix(as_incidence(x))

# Messages wrap at the console's width, so a blank in `cause` matches any white space.
expect_cause <- function(code, cause, kind = NULL) {
  class <- paste(c("hypercomm_error", kind), collapse = "_")
  testthat::expect_error(quiet(code), gsub(" ", "\\\\s+", cause), class = class)
}

awkward_names <- c(
  "007", "7", "NA", "C#", "#hash", "%pct", "a,b", "a;b", "tab\there", "two words", "say \"hi\"",
  "\"", "\"\"", "back\\", "back\\\"slash", "\u00e9t\u00e9", "\u8702", "\u043e\u0441\u0430",
  "=1+1", "+x", "-1", "@me", "'=quoted", "'", "{brace}", "1e+05", "100000", "TRUE", "a|b", "3 4"
)

random_hypergraph <- function(names, weighted = FALSE) {
  edges <- replicate(12L, sample(names, sample(4L, 1L)), simplify = FALSE)
  weights <- if (weighted) c(1 / 3, 1e-7, 1e5, stats::runif(9L))
  as_hypergraph(edges, weights, nodes = names, labels = sample(c("x", "y, z"), length(names), TRUE))
}

# A small file in each format, named so that the format is found.
sample_files <- list(
  "a_he.txt" = c("# groups", "1,2,3", "\"a, b\",4", "4,5,6"),
  "b.txt" = c("1 2 3", "3 4", "4 5 6"),
  "c.hgr" = c("% note", "2 3 11", "2 1 2 3", "5 2 3", "1", "1", "1"),
  "out.d" = c("% bip posweighted", "% 3 2 3", "1 1 2.5 100", "1 2 1 101", "2 3 4 102"),
  "e.mtx" = c("%%MatrixMarket matrix coordinate real general", "2 3 2", "1 1 1.5", "2 3 1"),
  "f.csv" = c("node,hyperedge,weight", "a,1,2", "\"b\",1,2", "b,2,0.5"),
  "g.csv" = c(",W,X,Total", "p,1,,1", "q,2,3,5"),
  "h.json" = '{"edges":[{"edge":1,"attrs":{"weight":2}}],"incidences":[{"edge":1,"node":"a"}]}'
)

# The arguments that an error offers, as a user would copy them from its message.
offered <- function(code) {
  message <- conditionMessage(testthat::expect_error(quiet(code), class = "hypercomm_error"))
  calls <- regmatches(message, gregexpr("(?<=`)[^`]+ = [^`]+(?=` if )", message, perl = TRUE))[[1]]
  lapply(calls, function(call) eval(str2lang(paste0("list(", call, ")"))))
}

saved <- function(save, x, ..., env = parent.frame()) {
  file <- withr::local_tempfile(fileext = ".csv", .local_envir = env)
  save(x, file, ...)
  file
}
