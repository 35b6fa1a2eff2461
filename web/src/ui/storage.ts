/** The browser's stores. One that is blocked or full keeps nothing, and the page works on without it. */

type Store = "localStorage" | "sessionStorage";

export function store(where: Store, key: string, value: unknown): void {
  try {
    window[where].setItem(`benares-${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}

export function recall(where: Store, key: string): unknown {
  try {
    return JSON.parse(window[where].getItem(`benares-${key}`) ?? "null");
  } catch {
    return null;
  }
}
