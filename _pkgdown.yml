template:
  bootstrap: 5

reference:
  - title: Build
    contents: [as_hypergraph, as_bipartite_network, partitions, southern_women, hypercomm-limits,
      hypercomm-progress]
  - title: Files
    contents: [read_hypergraph, write_hypergraph, hypercomm-formats]
  - title: Look
    contents: [print-network, network-parts, as_incidence, ground_truth, network-plots]
  - title: Reshape
    contents: [subset-network, main_component, dual, clique_reduction, project_bipartite]
  - title: Sample
    contents:
      - sample_hsbm
      - sample_dchsbm
      - sample_habcd
      - sample_planted_bipartite
      - sample_null
      - hsbm_parameters
      - power_law
  - title: Score
    contents: [hypergraph_modularity, bipartite_modularity, objectives]
  - title: Cluster
    contents: [find_communities, blockmodel, mixed_membership, fit-summary, as_communities,
      compare_partitions]
  - title: Use and check the model
    contents:
      - cell-models
      - scan_classes
      - node_attributes
      - predict.hypercomm_fit
      - simulate.hypercomm_fit
      - fit-likelihood
      - community_overlap
      - validate_communities
  - title: Judge
    contents:
      - test_modularity
      - consensus_communities
      - scan_resolution
      - community_roles
      - match_communities
      - compare_methods
      - recommend_method
      - judging-plots
      - flow-plot
  - title: Study
    contents:
      - hypergraph_scenarios
      - bipartite_scenarios
      - sample_scenario
      - run_benchmark
      - read_checkpoint
      - summary.hypercomm_benchmark
      - autoplot.hypercomm_benchmark
      - autoplot.hypercomm_bipartite_benchmark

articles:
  - title: Guides
    navbar: ~
    contents: [hypercomm, your-data, significance, model, overlap, blockmodel, cells,
      modularities, hypergraph-study, bipartite, performance]
