# Makes a library that is kept between runs what a fresh one would become: it loses the packages
# that DESCRIPTION no longer leads to, and the rest are brought up to CRAN's versions.
source("tools/setup.R")

kept <- .libPaths()[[1L]]
if (length(.libPaths()) != 2L) stop("R sees other libraries: ", toString(.libPaths()))
unlink(file.path(kept, c("00LOCK*", "hypercomm")), recursive = TRUE)

offered <- utils::available.packages(repos = cran_repositories())
if (nrow(offered) == 0L) stop("CRAN cannot be reached.")
declared <- names(declared_packages(".", c("Imports", "LinkingTo", "Suggests")))
needed <- c(declared, unlist(tools::package_dependencies(declared, offered, recursive = TRUE)))
installed <- utils::installed.packages(kept)[, "Version", drop = FALSE]
latest <- offered[match(rownames(installed), rownames(offered)), "Version"]
current <- rownames(installed) %in% needed & installed[, "Version"] == latest & !is.na(latest)

# What builds on a stale package goes with it, and is installed again by the commands under test.
stale <- rownames(installed)[!current]
stale <- c(stale, tools::dependsOnPkgs(stale, lib.loc = kept))
if (length(stale) > 0L) message("Removing ", toString(stale))
unlink(file.path(kept, stale), recursive = TRUE)
