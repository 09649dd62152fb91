# Does any detail that the thesis leaves open decide its result?

experiments:
  readings:
    description: Each alternative reading of the thesis, one at a time.
    methods: [coevolution, complete]
    first_seed: 1000
    settings: {initial_depth: 3, max_size: null} # so that each variant is always possible
    variants:
      default: {}
      function_at_root: {initial_root: function}
      ties_by_neighbour_order: {rank_ties: neighbour_order}
      ties_by_smaller_tree: {rank_ties: smaller_tree}
      independent_variation: {variation: independent}
      central_parasites: {parasite_start: [0.2, 0.2], methods: [coevolution]}
      stable_lineage: {stability: lineage}
      stable_presence: {stability: presence}
      size_limit_200: {max_size: 200}
