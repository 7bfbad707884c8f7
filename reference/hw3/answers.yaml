crossing: 0.5
replayed_score: -14
novikoff: 144
xor_mistakes: 1
xor_with_product: yes
