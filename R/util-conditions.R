#' Signal a classed error
#'
#' @param message Character. A cli template. Users' text enters only through `{}`.
#' @param kind String. The error has classes `hypercomm_error_<kind>` and `hypercomm_error`.
#' @param env Environment in which the template is filled.
#' @noRd
abort_input <- function(message, kind = "argument", env = caller_env()) {
  classes <- c(paste0("hypercomm_error_", kind), "hypercomm_error")
  cli::cli_abort(message, class = classes, call = NULL, .envir = env)
}

#' Signal an error that lists the ways to go on
#'
#' @inheritParams abort_input
#' @param choices List of lists of arguments, each named by the case in which it is right.
#' @noRd
abort_choice <- function(message, choices, kind = "ambiguous", env = caller_env()) {
  cause <- gsub("\\s*\n\\s*", " ", cli::format_inline(message, .envir = env))
  as_call <- function(args) toString(paste(names(args), "=", lapply(args, deparse1)))
  calls <- vapply(choices, as_call, "")
  bullets <- rlang::set_names(sprintf("`%s` if %s.", calls, names(choices)), "*")
  classes <- c(paste0("hypercomm_error_", kind), "hypercomm_error")
  rlang::abort(c(cause, bullets), classes, cause = cause, choices = choices, call = NULL)
}

#' Tell the user what was changed or skipped
#'
#' @param message Character. A cli template.
#' @param env Environment in which the template is filled.
#' @noRd
inform_user <- function(message, env = caller_env()) {
  cli::cli_inform(message, class = "hypercomm_message", .envir = env)
}

#' Call the C++ core, giving its errors the package's classes
#'
#' @param code Expression that calls the core.
#' @param kind String, as in `abort_input()`.
#' @noRd
with_core <- function(code, kind = "argument") {
  withCallingHandlers(
    code,
    "C++Error" = function(error) abort_input("{conditionMessage(error)}", kind)
  )
}
