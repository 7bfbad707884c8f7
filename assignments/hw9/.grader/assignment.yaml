# Written by `grader build`. Changing this copy changes no grade.
title: Learning paradigms
questions:
  kmeans:
    file: paradigms.py
    defines: [kmeans]
    public: {kmeans_one_round: 3.0, kmeans_many_rounds: 2.0, kmeans_arguments: 1.0,
      kmeans_empty_cluster: 1.0, kmeans_one_cluster: 1.0, kmeans_long_run: 1.0}
    hidden: {kmeans_one_round: 4.0, kmeans_many_rounds: 5.0, kmeans_arguments: 1.0,
      kmeans_empty_cluster: 1.0}
    parts:
      one_round:
        points: [3.0, 4.0]
        inputs: '...'
        title: Rows go to the nearest centre and centres move to their mean.
      many_rounds:
        points: [2.0, 5.0]
        inputs: '...'
        title: Rounds go on until no row changes cluster.
      arguments:
        points: [1.0, 1.0]
        inputs: '...'
        call: unchanged(kmeans, X, centres)[1]
        title: The arguments stay unchanged.
    corners:
      empty_cluster:
        points: [1.0, 1.0]
        when: emptied
        cases: '...'
        of: kmeans_one_round
        title: An empty cluster keeps its centre.
      one_cluster:
        points: [1.0, 0.0]
        cases: '...'
        of: kmeans_one_round
        title: A centre moves even if every row starts in cluster 0.
      long_run:
        points: [1.0, 0.0]
        cases: '...'
        of: kmeans_one_round
        title: A run may take dozens of rounds.
    forbidden: {}
  seeding:
    file: paradigms.py
    defines: [kmeans_plus_plus]
    public: {first_is_even: 2.0, second_by_squared_distance: 3.0, later_by_the_nearest: 3.0}
    hidden: {first_is_even: 2.0, second_by_squared_distance: 4.0, later_by_the_nearest: 4.0}
    limits: {call_seconds: 6.0, question_seconds: 30.0}
    forbidden: {}
  pca:
    file: paradigms.py
    defines: [pca]
    public: {pca_components: 2.0, pca_variances: 2.0, pca_centring: 1.0, pca_centred_variances: 1.0,
      pca_one_column: 1.0, pca_wide: 1.0}
    hidden: {pca_components: 4.0, pca_variances: 3.0, pca_centring: 3.0, pca_centred_variances: 1.0,
      pca_wide: 1.0}
    parts:
      components:
        points: [2.0, 4.0]
        inputs: '...'
        call: pca(X, k)[0]
        compare: up to sign, within 1e-6
        title: The components of centred data are right.
      variances:
        points: [2.0, 3.0]
        inputs: '...'
        call: pca(X, k)[1]
        title: The variances of centred data are right.
      centring:
        points: [1.0, 3.0]
        inputs: '...'
        call: unchanged(pca, X, k)[0]
        compare: up to sign, within 1e-6
        title: Data is centred first, in a copy.
      centred_variances:
        points: [1.0, 1.0]
        inputs: '...'
        call: pca(X, k)[1]
        title: Variances are taken about the mean.
    corners:
      one_column:
        points: [1.0, 0.0]
        cases: '...'
        of: pca_variances
        title: X may have one column.
      wide:
        points: [1.0, 1.0]
        cases: '...'
        of: pca_components
        title: X may have more columns than rows.
    forbidden: {}
  adaboost:
    file: paradigms.py
    defines: [adaboost_round]
    public: {reweights: 2.0, adaboost_alpha: 3.0, adaboost_arguments: 1/2, adaboost_worse_than_chance: 1.0}
    hidden: {reweights: 4.0, adaboost_alpha: 4.0, adaboost_arguments: 1/2, adaboost_worse_than_chance: 1.0}
    parts:
      alpha:
        points: [3.0, 4.0]
        inputs: '...'
        call: adaboost_round(weights, y, predictions)[0]
        compare: within 1e-5
        title: Alpha comes from the weighted error.
      arguments: {points: 1.0, inputs: '...', call: 'unchanged(adaboost_round, weights,
          y, predictions)[0]', compare: within 1e-5, title: The arguments stay unchanged.}
    corners:
      worse_than_chance:
        points: [1.0, 1.0]
        when: error > 0.49
        cases: '...'
        of: adaboost_alpha
        title: Alpha is 0 at an error of one half and negative above it.
    forbidden: {}
  recommend:
    file: paradigms.py
    defines: [user_factors]
    public: {recommend_all_seen: 2.0, recommend_penalty: 1.0, recommend_unseen: 2.0,
      recommend_low_ratings: 0.5, recommend_nothing_seen: 1.0}
    hidden: {recommend_all_seen: 2.0, recommend_penalty: 3.0, recommend_unseen: 3.0,
      recommend_low_ratings: 0.5, recommend_nothing_seen: 1.0}
    parts:
      all_seen:
        points: [2.0, 2.0]
        inputs: '...'
        title: Each user's factors solve a ridge regression.
      penalty:
        points: [1.0, 3.0]
        inputs: '...'
        title: The penalty is l2 times the squared length of u.
      unseen:
        points: [2.0, 3.0]
        inputs: '...'
        call: unchanged(user_factors, R, seen, V, l2)
        title: Only seen items count, whatever R holds, and R stays unchanged.
    corners:
      low_ratings:
        points: [0.5, 0.5]
        cases: '...'
        of: recommend_all_seen
        title: A rating may be 0 or negative.
      nothing_seen:
        points: [1.0, 1.0]
        when: not seen.any(axis=1).all()
        of: recommend_unseen
        title: A user who has seen nothing gets zeros.
    forbidden: {}
  written:
    file: answers.yaml
    asks:
      first_centre: {prompt: 'Lloyd''s method runs on the numbers 0, 2, 3 and 16,
          from the centres 0 and 3. Where does the first centre end?', kind: number,
        points: 2.0}
      second_seed: {prompt: 'k-means++ on the numbers 0, 1 and 3 draws 0 first. What
          is the chance that it draws 3 next?', kind: number, points: 2.0}
      explained: {prompt: 'The variances along all of the principal components are
          6, 3 and 1. What share of the total do the first two keep?', kind: number,
        points: 2.0}
      weight_on_mistakes: {prompt: 'A classifier has a weighted error of 0.2. After
          its round of AdaBoost, what do the weights of its mistakes add up to?',
        kind: number, points: 2.0}
      needs_labels:
        prompt: Which of these learns from labelled examples?
        kind: choice
        points: 2.0
        choices: [kmeans, pca, adaboost]
    forbidden: {}
