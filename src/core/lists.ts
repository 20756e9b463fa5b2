/** Appends to the list under `key`, and returns that list. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): Item[] {
  let list = lists.get(key);
  if (list) list.push(item);
  else {
    list = [item];
    lists.set(key, list);
  }
  return list;
}
