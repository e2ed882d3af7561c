# Three groups of rows, and five of columns: one for each, and two that take from a pair.
crossed_rates <- 0.08 + cbind(diag(3), c(0.5, 0.5, 0), c(0, 0.5, 0.5))
crossed_groups <- list(rows = rep(1:3, each = 60), columns = rep(1:5, each = 40))

crossed_web <- function(draw) {
  strengths <- lapply(lengths(crossed_groups), stats::rlnorm, sdlog = 0.4)
  means <- outer(strengths$rows, strengths$columns) *
    crossed_rates[crossed_groups$rows, crossed_groups$columns]
  matrix(draw(means), nrow(means))
}

# Odd rows prefer odd columns, and even rows even ones.
two_modules <- function(rows = 30, columns = 40, inside = 0.9, outside = 0.4) {
  own <- outer(seq_len(rows), seq_len(columns), "+") %% 2 == 0
  matrix(stats::rbinom(length(own), 1, ifelse(own, inside, outside)), rows)
}

blocks_of <- function(cells, ...) find_communities(as_bipartite_network(cells), "blockmodel", ...)

classes_of <- function(table, ...) find_communities(as_hypergraph(table, categorical = TRUE), ...)

# Each class says "b" with its own chance.
survey <- function(truth, items = 10, chances = c(0.15, 0.85)) {
  answers <- letters[1 + stats::rbinom(length(truth) * items, 1, chances[truth])]
  as.data.frame(matrix(answers, length(truth)))
}

ari_of <- function(a, b) compare_partitions(unname(a), unname(b))$ari

evidence_of <- function(fit) fit$evidence$evidence[fit$evidence$k == fit$k]

log_sum <- function(values) max(values) + log(sum(exp(values - max(values))))
