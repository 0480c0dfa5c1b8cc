const listLength = 200;

/** Counts every case, and keeps the latest, so that a list of any length takes little memory. */
export class Latest<Item extends { requestedAt: string; ticketId: string }> {
  count = 0;
  private kept: { item: Item; atMs: number }[] = [];

  add(item: Item): void {
    this.count += 1;
    this.kept.push({ item, atMs: Date.parse(item.requestedAt) });
    if (this.kept.length >= listLength * 4) this.trim();
  }

  get items(): Item[] {
    this.trim();
    return this.kept.map(({ item }) => item);
  }

  private trim(): void {
    this.kept.sort((a, b) => b.atMs - a.atMs || (a.item.ticketId < b.item.ticketId ? -1 : 1));
    this.kept = this.kept.slice(0, listLength);
  }
}
