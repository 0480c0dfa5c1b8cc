const hidingStyle =
  /(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|mso-hide:all|color:transparent|opacity:0?(?:\.0{1,9})?(?:;|!|$)|(?:text-indent|left|top):-\d{4})/;
const collapsedStyle = /(?:^|;)(?:max-)?(?:height|width):0[a-z%]{0,3}(?:;|!|$)/;

function compact(style: string): string {
  return style.replace(/\s+/g, '').toLowerCase();
}

function colourOf(style: string, property: RegExp): string | undefined {
  const colour = property.exec(style)?.[1];
  return colour
    ?.replace(/^white$|^rgb\(255,255,255\)$/, '#fff')
    .replace(/^#(\w)\1(\w)\2(\w)\3$/, '#$1$2$3');
}

/** What an element inherits that decides whether its text can be read. */
export interface Look {
  /** A child can undo this: layouts set a zero font size on their containers. */
  tinyFont: boolean;
  colour: string;
  background: string;
  preformatted: boolean;
}

/** The background is unknown at first: white text is readable in a client's dark mode. */
export const plainLook: Look = {
  tinyFont: false,
  colour: 'default',
  background: '',
  preformatted: false,
};

export function lookOf(inlineStyle: string, parent: Look): Look {
  if (inlineStyle === '') return parent;
  const style = compact(inlineStyle);
  const fontSize = /(?:^|;)font-size:([\d.]{1,9})(px|pt)?/.exec(style);
  return {
    tinyFont: fontSize ? Number(fontSize[1]) <= (fontSize[2] ? 1 : 0) : parent.tinyFont,
    colour: colourOf(style, /(?:^|;)color:([^;!]{1,30})/) ?? parent.colour,
    background: colourOf(style, /(?:^|;)background(?:-color)?:([^;!]{1,30})/) ?? parent.background,
    preformatted: parent.preformatted || style.includes('white-space:pre'),
  };
}

export function isReadable({ tinyFont, colour, background }: Look): boolean {
  return !tinyFont && (colour !== background || colour === 'inherit' || colour === 'initial');
}

export function hidesElement(declarations: string): boolean {
  const style = compact(declarations);
  return (
    hidingStyle.test(style) || (collapsedStyle.test(style) && style.includes('overflow:hidden'))
  );
}

/** The `.class` and `#id` selectors that a style sheet hides. Rules for some screens only are skipped. */
export function hiddenSelectors(sheet: string): string[] {
  const [forAllScreens = ''] = sheet.split('@media', 1);
  return forAllScreens.split('}').flatMap((rule) => {
    const [selectors = '', declarations = ''] = rule.split('{', 2);
    if (!hidesElement(declarations)) return [];
    return selectors
      .split(',')
      .flatMap((selector) => /^\w{0,9}([.#][\w-]{1,99})$/.exec(selector.trim())?.[1] ?? []);
  });
}
