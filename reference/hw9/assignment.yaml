title: Learning paradigms
questions:
  kmeans:
    file: paradigms.py
    parts:
      one_round: {inputs: "clusterings(1, 1)", points: [3, 4], title: Rows go to the nearest centre and centres move to their mean.}
      many_rounds: {inputs: "clusterings(2, 9)", points: [2, 5], title: Rounds go on until no row changes cluster.}
      arguments: {inputs: "clusterings(1, 1)", call: "unchanged(kmeans, X, centres)[1]", points: [1, 1], title: The arguments stay unchanged.}
    corners:
      empty_cluster: {when: emptied, cases: "clusterings(1, 9, empty=True)", points: [1, 1], title: An empty cluster keeps its centre.}
      one_cluster: {cases: one_cluster, points: [1, 0], title: A centre moves even if every row starts in cluster 0.}
      long_run: {cases: long_runs, points: [1, 0], title: A run may take dozens of rounds.}
  seeding:
    defines: [kmeans_plus_plus]
    limits: {call_seconds: 6, question_seconds: 30}
    public: {first_is_even: 2, second_by_squared_distance: 3, later_by_the_nearest: 3}
    hidden: {first_is_even: 2, second_by_squared_distance: 4, later_by_the_nearest: 4}
  pca:
    parts:
      components: {inputs: clouds(), call: "pca(X, k)[0]", compare: "up to sign, within 1e-6", points: [2, 4], title: The components of centred data are right.}
      variances: {inputs: clouds(), call: "pca(X, k)[1]", points: [2, 3], title: The variances of centred data are right.}
      centring: {inputs: clouds(shift=3), call: "unchanged(pca, X, k)[0]", compare: "up to sign, within 1e-6", points: [1, 3], title: "Data is centred first, in a copy."}
      centred_variances: {inputs: clouds(shift=3), call: "pca(X, k)[1]", points: [1, 1], title: Variances are taken about the mean.}
    corners:
      one_column: {of: variances, cases: "clouds(widths=(1, 1))", points: [1, 0], title: X may have one column.}
      wide: {of: components, cases: "clouds(heights=(3, 4), widths=(4, 6))", points: [1, 1], title: X may have more columns than rows.}
  adaboost:
    defines: [adaboost_round]
    public: {reweights: 2}
    hidden: {reweights: 4}
    parts:
      alpha: {inputs: rounds(), call: "adaboost_round(weights, y, predictions)[0]", compare: within 1e-5, points: [3, 4], title: Alpha comes from the weighted error.}
      arguments: {inputs: rounds(), call: "unchanged(adaboost_round, weights, y, predictions)[0]", compare: within 1e-5, points: 1, title: The arguments stay unchanged.}
    corners:
      worse_than_chance: {of: alpha, when: error > 0.49, cases: "rounds(0.5, 1)", points: [1, 1], title: Alpha is 0 at an error of one half and negative above it.}
  recommend:
    defines: [user_factors]
    parts:
      all_seen: {inputs: ratings(), points: [2, 2], title: Each user's factors solve a ridge regression.}
      penalty: {inputs: "ratings(l2s=(0.125, 0.5, 2.0, 5.0))", points: [1, 3], title: The penalty is l2 times the squared length of u.}
      unseen: {inputs: ratings(share=0.6), call: "unchanged(user_factors, R, seen, V, l2)", points: [2, 3], title: "Only seen items count, whatever R holds, and R stays unchanged."}
    corners:
      low_ratings: {cases: ratings(least=-4), points: [0.5, 0.5], title: A rating may be 0 or negative.}
      nothing_seen: {of: unseen, when: not seen.any(axis=1).all(), points: [1, 1], title: A user who has seen nothing gets zeros.}
  written:
    file: answers.yaml
    asks:
      first_centre: {prompt: "Lloyd's method runs on the numbers 0, 2, 3 and 16, from the centres 0 and 3. Where does the first centre end?", kind: number, points: 2}
      second_seed: {prompt: "k-means++ on the numbers 0, 1 and 3 draws 0 first. What is the chance that it draws 3 next?", kind: number, points: 2}
      explained: {prompt: "The variances along all of the principal components are 6, 3 and 1. What share of the total do the first two keep?", kind: number, points: 2}
      weight_on_mistakes: {prompt: "A classifier has a weighted error of 0.2. After its round of AdaBoost, what do the weights of its mistakes add up to?", kind: number, points: 2}
      needs_labels: {prompt: "Which of these learns from labelled examples?", kind: choice, choices: [kmeans, pca, adaboost], points: 2}
