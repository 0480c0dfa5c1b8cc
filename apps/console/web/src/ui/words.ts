/** An id such as `wrong_item`, as the words "Wrong item". */
export function inWords(id: string): string {
  const words = id.replace(/[_.-]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}
