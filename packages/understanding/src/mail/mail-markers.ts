import { anyOf } from '../words.js';

/** No client writes a longer marker, and the limit bounds the work of every pattern here. */
const longestMarker = 300;

const wrote = new RegExp(
  `(?<!\\p{L})${anyOf(`wrote, writes, schrieb, a écrit, escribió, ha scritto, schreef, geschreven,
    escreveu, skrev, kirjoitti, napisał\\p{L}?, pisze, napsal\\p{L}?, написал\\p{L}?, пишет, írta,
    a scris, yazdı, έγραψε, đã viết`)}(?!\\p{L})|写道|寫道|작성|書きました`,
  'iu',
);
const attributionStart = new RegExp(
  `^-{0,9} ?(?:${anyOf('On, At, Am, Le, El, Il, Op, Em, No dia, Den, Dne, W dniu, Dnia, På, Vào, In a message dated')} |\\d|在|\\p{L}{2,4}\\.?,? \\d)`,
  'iu',
);
const mailAddress = /[\w.+-]@[\w-]{1,63}\.\w/;
const clockTime = /\d[:h.]\d\d\b/;
const date = /\b(?:19|20)\d\d\b|\d[./-]\d{1,2}[./-]\d\d/;

const historyBanner = new RegExp(
  `^[-_=* ]{2,60}${anyOf(`original message, original e?-?mail, reply message, forwarded message,
    forwarded by .{1,150}, original, ursprüngliche nachricht, original-?nachricht,
    weitergeleitete nachricht, message d['’]origine, message original, mail original,
    message transféré, mensaje original, mensaje reenviado, messaggio originale,
    messaggio inoltrato, oorspronkelijk bericht, origineel bericht, doorgestuurd bericht,
    mensagem original, mensagem encaminhada, ursprungligt meddelande, originalmeddelande,
    oprindelig meddelelse, opprinnelig melding, alkuperäinen viesti, wiadomość oryginalna,
    oryginalna wiadomość, исходное сообщение, пересылаемое сообщение, 原始邮件, 元のメッセージ`)}[-_=* ]{2,60}$`,
  'iu',
);
const historyNotice = new RegExp(
  `^[-#=_* ]{0,20}${anyOf(`begin forwarded message:, anfang der weitergeleiteten nachricht:,
    début du message (?:réexpédié|transféré) ?:, inicio del mensaje reenviado:,
    (?:please )?(?:type|write|reply)(?: your (?:reply|response))? above this line\\.?,
    (?:please )?do not (?:write|reply|type) below this line\\.?`)}[-#=_* ]{0,20}$`,
  'iu',
);

function headerLine(names: string): RegExp {
  return new RegExp(`^\\*{0,2}${anyOf(names)}\\s?\\*{0,2}[:：]`, 'iu');
}

const fromHeader = headerLine(
  'from, von, de, da, van, från, fra, od, lähettäjä, от, 发件人, 差出人',
);
const dateHeader = headerLine(`sent, date, gesendet, datum, envoyé(?: le)?, enviad[oa](?: el| em)?,
  fecha, inviato, data, verzonden, skickat, sendt, dato, wysłano, lähetetty, отправлено, дата,
  发送时间, 送信日時`);
const otherHeader =
  headerLine(`to, cc, bcc, reply-to, subject, an, betreff, à, a, pour, objet, para,
  asunto, oggetto, aan, onderwerp, assunto, till, ämne, til, emne, do, temat, vastaanottaja, aihe,
  кому, тема, 收件人, 主题, 宛先, 件名`);

const device =
  anyOf(`i(?:phone|pad|pod), android, blackberry, samsung, galaxy, huawei, xiaomi, pixel,
  outlook, yahoo, aol, gmail, proton ?mail, mail, windows, sparrow, spark, mobile?, smartphone,
  phone, tablet, handy, m[oó]vil, celular, téléphone, xperia, htc, nokia, superhuman, gmx, web\\.de`);
const sentFrom =
  anyOf(`sent (?:from|via|with|using), get outlook for, von meinem, gesendet (?:von|mit),
  diese nachricht wurde von meinem, envoyé (?:de|depuis|à partir de|avec), enviado (?:desde|do|de),
  inviato (?:da|dal), verzonden (?:vanaf|met|vanuit), verstuurd vanaf, skickat från, sendt fra,
  wysłane z, lähetetty, отправлено (?:с|из), obtenir outlook pour, obtener outlook para,
  télécharger outlook pour`);
const deviceLine = new RegExp(`^${sentFrom}(?: [^\\s,;:!?]{1,25}){0,9}$`, 'iu');
const namesDevice = new RegExp(`\\b${device}`, 'iu');
const ownSentence = /\b(?:i|but|because|so|it|is|was|please|refund|order)\b/i;
const legalFooter = new RegExp(
  `^\\W{0,5}${anyOf(`confidentiality notice, disclaimer:,
    this (?:e-?mail|message|communication)(?: and any|\\W{1,3}including| may contain| contains confidential| is confidential| is intended (?:only|solely)| has been (?:checked|scanned) for),
    the information (?:contained )?in this (?:e-?mail|message),
    diese e-?mail (?:enthält|kann) vertrauliche, ce (?:message|courriel) et (?:toutes )?(?:les|ses) pièces,
    este (?:mensaje|correo)(?: electrónico)? (?:y sus|es confidencial),
    you received this (?:message|e-?mail) because`)}`,
  'iu',
);

export function isQuoted(line: string): boolean {
  return line.startsWith('>') && !/^>[:.<_]\S{0,2}(?:\s|$)/.test(line);
}

export function isRule(line: string): boolean {
  return line.length >= 5 && !/[^-_=*─—]/.test(line);
}

/** Whether the text reads like "On Monday at 9:00, Sam wrote:", in any language. */
export function isAttribution(text: string, quoteFollows: boolean): boolean {
  if (text.length > longestMarker) return false;
  const endsInColon = /[:：]$/.test(text);
  const address = mailAddress.test(text);
  const dated = date.test(text);
  const timed = clockTime.test(text);
  if (!wrote.test(text)) {
    const endsInAddress = address && /[>)]:?$/.test(text);
    if (quoteFollows && endsInAddress && (dated || endsInColon)) return true;
    return endsInColon && dated && timed && (address || quoteFollows);
  }
  if (quoteFollows) return address || dated || timed || (endsInColon && text.length <= 60);
  // A customer may write "On 3 May you wrote:" and go on, so unquoted history needs more proof.
  const closed = endsInColon || text.endsWith('--');
  return (
    closed &&
    (address || (dated && attributionStart.test(text) && !/\b(?:you|I|we) wrote/.test(text)))
  );
}

/** Whether a wrapped attribution could begin with this line. */
export function mayStartAttribution(line: string): boolean {
  return (
    line.length <= longestMarker &&
    attributionStart.test(line) &&
    (date.test(line) || clockTime.test(line))
  );
}

export function isHistoryBanner(line: string): boolean {
  return line.length <= longestMarker && (historyBanner.test(line) || historyNotice.test(line));
}

/** Outlook's "From: / Sent: / To: / Subject:", which has the old message below it, unquoted. */
export function startsHeaderBlock(lines: string[], index: number, isFirstText: boolean): boolean {
  const isHeader = (line: string): boolean =>
    fromHeader.test(line) || dateHeader.test(line) || otherHeader.test(line);
  if (!isHeader(lines[index] ?? '')) return false;

  const block = lines
    .slice(index, index + 9)
    .filter(Boolean)
    .slice(0, 6)
    .map((line) => line.slice(0, longestMarker));
  const from = block.find((line) => fromHeader.test(line));
  if (from === undefined || !isHeader(block[1] ?? '')) return false;
  const headers = block.filter(isHeader).length;
  const dated = block.some((line) => dateHeader.test(line));
  // A contact form also starts with "From:" and "Subject:", and there the text below is new.
  if (isFirstText) return dated && headers >= 4;
  return headers >= 3 || dated || mailAddress.test(from);
}

export function startsSignature(line: string): boolean {
  return /^(?:--|—|__)$/.test(line) || legalFooter.test(line.slice(0, longestMarker));
}

/** "Sent from my iPhone", but not "Sent from my office, because the form is down". */
export function isDeviceLine(line: string): boolean {
  if (line.length > longestMarker) return false;
  const bare = line
    .replace(/ ?[<(]https?:\S*$/, '')
    .replace(/[,.] (?:please )?(?:excuse|pardon).*$/i, '');
  return deviceLine.test(bare) && namesDevice.test(bare) && !ownSentence.test(bare);
}
