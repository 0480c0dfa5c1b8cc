/** Null for anything but an absolute http(s) address: the customer chose this text. */
export function attachmentLink(address: string | null | undefined): URL | null {
  if (!address || !URL.canParse(address)) return null;
  const url = new URL(address);
  return url.protocol === 'https:' || url.protocol === 'http:' ? url : null;
}
