const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim(); // no accents
const termsOf = (text) => plain(text).split(/[\s,]+/).filter(Boolean);

function searchable(ids, text) {
  const terms = termsOf(`${ids.join(" ")} ${text}`);
  const parts = terms.flatMap((term) => term.split(/[^\p{L}\p{N}]+/u));
  const unpadded = parts.map((part) => part.replace(/^0+(?=\d+$)/, ""));
  return { ids: ids.map(plain), words: [...new Set([...terms, ...parts, ...unpadded])] };
}

// A term is someone's id, or else a whole word, or else the start of a word. One with a digit must be whole.
function search(students, query) {
  const withId = (term) => students.filter(({ index }) => index.ids.includes(term));
  const withWord = (test) => students.filter(({ index }) => index.words.some(test));
  if (withId(plain(query)).length) return withId(plain(query));
  const found = termsOf(query).map((term) => {
    const ways = [withId(term), withWord((word) => word === term)];
    if (!/\d/.test(term)) ways.push(withWord((word) => word.startsWith(term)));
    return new Set(ways.find((way) => way.length));
  });
  return students.filter((student) => found.every((set) => set.has(student)));
}
