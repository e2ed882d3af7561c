# What the scripts in this folder share. It needs base R alone.

#' The packages that DESCRIPTION asks for
#'
#' @param root String. The checkout.
#' @param fields Character. Fields of DESCRIPTION.
#' @return Each package's least version, by name.
declared_packages <- function(root, fields) {
  listed <- stats::na.omit(c(read.dcf(file.path(root, "DESCRIPTION"), fields)))
  entries <- trimws(unlist(strsplit(listed, ",")))
  least <- ifelse(grepl(">=", entries), gsub(".*>=|[)[:space:]]", "", entries), "0.0")
  names(least) <- sub("[([:space:]].*", "", entries)
  least[names(least) != "R"]
}

#' Which packages are absent or too old
#'
#' Loads none of them, since a loaded package could not be replaced.
#'
#' @param least Character. Least versions, by package name.
lacking <- function(least) {
  Filter(function(name) {
    !nzchar(system.file(package = name)) || utils::packageVersion(name) < least[[name]]
  }, names(least))
}

#' Put a library first on the search path, here and in child processes
#'
#' @param path String. A folder, made if absent.
#' @return `path`.
use_library <- function(path) {
  dir.create(path, recursive = TRUE, showWarnings = FALSE)
  .libPaths(c(path, .libPaths()))
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
  path
}

#' The library to install into: R's first if it can be written, else the personal one
user_library <- function() {
  first <- .libPaths()[[1L]]
  personal <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1L]][1L]
  use_library(if (file.access(first, 2L) == 0L) first else path.expand(personal))
}

#' Stop, after showing the logs that say why
#'
#' @param logs Character. Paths of files.
#' @param ... Strings. The message.
stop_with_logs <- function(logs, ...) {
  for (log in logs) writeLines(readLines(log, warn = FALSE), stderr())
  stop(..., call. = FALSE)
}

#' The user's repositories, with a mirror of CRAN if none is chosen
cran_repositories <- function() {
  repos <- getOption("repos")
  if (length(repos) == 0L || "@CRAN@" %in% repos) repos["CRAN"] <- "https://cloud.r-project.org"
  repos
}

#' Install from CRAN whatever is lacking
#'
#' @param required,optional Character. Least versions, by package name. A required package that
#'   does not install is an error, an optional one a message.
install_lacking <- function(required, optional = character()) {
  wanted <- lacking(c(required, optional))
  if (length(wanted) == 0L) {
    return(invisible())
  }
  # patchwork's own bound on ggplot2 is too low, and an old patchwork fails beside a new ggplot2.
  plotting <- c("ggplot2", "ggrepel", "patchwork")
  if (any(plotting %in% wanted)) wanted <- union(wanted, plotting)
  repos <- cran_repositories()
  offered <- intersect(wanted, rownames(utils::available.packages(repos = repos)))
  logs <- tempfile("logs")
  if (length(offered) > 0L) {
    message("Installing from CRAN, which can take several minutes: ", toString(offered))
    # fs, which testthat needs, would otherwise stop where the system lacks libuv's headers.
    Sys.setenv(USE_BUNDLED_LIBUV = "1")
    utils::install.packages(
      offered, user_library(),
      repos = repos, Ncpus = getOption("Ncpus", 2L), quiet = TRUE, keep_outputs = logs
    )
  }
  if (length(lacking(required)) > 0L) {
    failed <- function(log) any(startsWith(readLines(log, warn = FALSE), "ERROR"))
    stop_with_logs(
      Filter(failed, list.files(logs, full.names = TRUE)),
      "Could not install ", toString(lacking(required)), "."
    )
  }
  if (length(lacking(optional)) > 0L) {
    message("Could not install ", toString(lacking(optional)), "; going on without.")
  }
}

#' Install hypercomm from the checkout, after the packages that it needs
#'
#' Builds in a copy, so that objects from another compiler or version of R are never linked in.
#'
#' @param root String. The checkout.
#' @param library String. Where hypercomm goes.
#' @param options Character. Further options of `R CMD INSTALL`.
install_checkout <- function(root, library = user_library(), options = character()) {
  install_lacking(declared_packages(root, c("Depends", "Imports", "LinkingTo")))
  copy <- file.path(tempfile(), "hypercomm")
  dir.create(copy, recursive = TRUE)
  file.copy(list.files(root, full.names = TRUE), copy, recursive = TRUE, copy.mode = FALSE)
  unlink(list.files(copy, "\\.(o|so|dll)$", recursive = TRUE, full.names = TRUE))
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = "-j2")
  arguments <- c("CMD", "INSTALL", options, "-l", shQuote(library), shQuote(copy))
  message("Building hypercomm, which can take a few minutes")
  log <- tempfile("log")
  if (system2(file.path(R.home("bin"), "R"), arguments, stdout = log, stderr = log) != 0L) {
    stop_with_logs(log, "hypercomm did not install; the cause is above.")
  }
}
