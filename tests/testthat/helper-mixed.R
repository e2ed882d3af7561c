# A hypergraph whose nodes have one, two or three communities with the given `chances`.
planted_overlap <- function(n, k, chances, m = 8 * n, background = 0.15) {
  truth <- t(vapply(sample(3, n, TRUE, chances), function(count) sample(k) <= count, logical(k)))
  odds <- stats::rlnorm(n, 0, 0.4) * cbind(proportions(truth, 1), 1)
  types <- sample(k + 1, m, TRUE, c(rep((1 - background) / k, k), background))
  edges <- lapply(types, function(type) sample(n, sample(2:5, 1), prob = odds[, type]))
  list(h = as_hypergraph(edges, nodes = seq_len(n)), truth = truth)
}

overlap_f1 <- function(shares, truth) {
  shares <- as.matrix(shares)
  found <- shares[, apply(stats::cor(shares, truth), 2, which.max)] > 0.2
  2 * sum(found & truth) / (sum(found) + sum(truth))
}

# The likelihood ratio of a hyperedge whose members have the listed shares in the rows of `u`.
slow_mixed_factor <- function(u, model, class) {
  lift <- sweep(u, 2, model$volume, "/") + 1 - rowSums(u)
  lift <- model$stray[[class]] + (1 - model$stray[[class]]) * lift
  b <- model$background[[class]]
  b + (1 - b) * sum(model$volume * apply(lift, 2, prod))
}

# One node's posterior, from the slopes `x` (a row for each hyperedge) and its `old` shares.
slow_mixed_node <- function(x, old, model) {
  centre <- model$concentration * model$volume
  counted <- 0 * x
  mean_without <- function(e) proportions(colSums(counted[-e, , drop = FALSE]) + centre)
  count <- function(e, u) x[e, ] * u / (1 + sum(x[e, ] * u))
  several <- model$overlap
  for (e in seq_len(nrow(x))) {
    several <- several * (1 + sum(x[e, ] * mean_without(e)))
    counted[e, ] <- count(e, mean_without(e))
  }
  for (e in seq_len(nrow(x))) counted[e, ] <- count(e, old + (1 - sum(old)) * model$volume)
  for (e in seq_len(nrow(x))) counted[e, ] <- count(e, mean_without(e))
  plain <- (1 - model$overlap) * model$prior
  one <- plain * apply(1 + x, 2, prod)
  shares <- function(one, several, counts) {
    (one - plain + several * counts / sum(counts + centre)) / (sum(one) + several)
  }
  list(
    shares = shares(one, several, colSums(counted)), mixing = several / (sum(one) + several),
    log_likelihood = log(sum(one) + several),
    replies = t(vapply(seq_len(nrow(x)), function(e) {
      shares(one / (1 + x[e, ]), several / (1 + sum(x[e, ] * mean_without(e))),
             colSums(counted[-e, , drop = FALSE]))
    }, old))
  )
}

# Belief propagation under a fixed model, with a number for every community in every message.
slow_mixed <- function(x, shares, model, sweeps) {
  edge <- pin_edges(x)
  messages <- shares[x$pins, ]
  for (sweep in seq_len(sweeps)) {
    slopes <- messages
    log_likelihood <- 0
    for (pins in split(seq_along(edge), edge)) {
      class <- x$classes[[edge[[pins[[1]]]]]]
      factor <- function(u) slow_mixed_factor(u, model, class)
      u <- messages[pins, ]
      log_likelihood <- log_likelihood + (1 - length(pins)) * log(factor(u))
      for (at in seq_along(pins)) {
        # The likelihood if this node surely had each community, and where the others have none.
        sure <- apply(diag(ncol(u)), 1, function(one) factor(rbind(u[-at, ], one)))
        lifts <- function(v) model$stray[[class]] + (1 - model$stray[[class]]) * v
        others <- u[-at, , drop = FALSE]
        rest <- 1 - rowSums(others)
        listed <- sweep(others, 2, model$volume, "/")
        excess <- apply(lifts(listed + rest), 2, prod) - prod(lifts(rest))
        excess <- (1 - model$background[[class]]) * (1 - model$stray[[class]]) * excess
        constant <- sure - excess
        stopifnot(diff(range(constant)) < 1e-8 * max(sure))
        slopes[pins[[at]], ] <- excess / constant
        log_likelihood <- log_likelihood + log(constant[[1]])
      }
    }
    mixing <- numeric(nrow(shares))
    for (node in unique(x$pins)) {
      found <- slow_mixed_node(slopes[x$pins == node, , drop = FALSE], shares[node, ], model)
      messages[x$pins == node, ] <- found$replies
      shares[node, ] <- found$shares
      mixing[[node]] <- found$mixing
      log_likelihood <- log_likelihood + found$log_likelihood
    }
  }
  list(shares = shares, mixing = mixing, log_likelihood = log_likelihood)
}
