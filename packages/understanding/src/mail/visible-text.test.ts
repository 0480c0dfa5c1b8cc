import { describe, expect, it } from '@jest/globals';
import { visibleText } from './visible-text.js';

const old = 'Please refund ORD123';
const headers =
  'From: Shop <help@shop.example>\nSent: Monday, 4 May 2026 09:12\nTo: Pat\nSubject: Your order';

describe('plain text', () => {
  it.each([
    `On Mon, 4 May 2026 at 09:12, Shop <help@shop.example> wrote:\n\n> ${old}`,
    `On Mon, May 4, 2026 at 9:12 AM Shop Support\n<help@shop.example> wrote:\n> ${old}`,
    `On Mon, May 4, 2026 at 9:12 AM Shop <help@shop.example\n> wrote:\n> ${old}`,
    `On Mon, May 4, 2026 at 9:12 AM, Shop <\nhelp@shop.example>\nwrote:\n\n> ${old}`,
    `On 4 May 2026, at 09:12, Shop wrote:\n\n${old}`,
    `Am 04.05.2026 um 09:12 schrieb Shop <help@shop.example>:\n> ${old}`,
    `Le 4 mai 2026 à 09:12, Shop a écrit :\n> ${old}`,
    `El lun, 4 may 2026 a las 9:12, Shop (<help@shop.example>) escribió:\n> ${old}`,
    `Op 4 mei 2026 om 09:12 heeft Shop het volgende geschreven:\n> ${old}`,
    `04.05.2026 09:12 пользователь "Shop" <\nhelp@shop.example> написал:\n\n> ${old}`,
    `2026-05-04 9:12 GMT+02:00 Shop <help@shop.example>:\n> ${old}`,
    `2026/5/4 Shop <help@shop.example>\n\n> ${old}`,
    `Shop wrote:\n> ${old}`,
    `Quoting Shop <help@shop.example>:\n> ${old}`,
    `---- On Mon, 04 May 2026 09:12:00 +0100 Shop <help@shop.example> wrote ----\n${old}`,
    `-----Original Message-----\n${headers}\n\n${old}`,
    `-------- Ursprüngliche Nachricht --------\n${old}`,
    `---------- Forwarded message ---------\n${old}`,
    `________________________________\n${headers}\n\n${old}`,
    `*From:* Shop\n*Sent:* Monday\n*To:* Pat\n\n${old}`,
    `De : Shop\nEnvoyé : lundi 4 mai 2026\nÀ : Pat\nObjet : Commande\n\n${old}`,
    `##- Please type your reply above this line -##\n${old}`,
    `> ${old}\n>> older`,
    '-- \nPat Example\nRefund Manager',
    '-Pat Example',
    'Sent from my iPhone',
    'Sent from my Verizon Wireless BlackBerry',
    'Get Outlook for iOS<https://example.com/app>',
    'Von meinem iPhone gesendet',
    'This email and any attachments are confidential.\nIf you got it by mistake, return it.',
  ])('leaves only the thanks above %j', (history) => {
    expect(visibleText(`Thanks!\n\n${history}`)).toBe('Thanks!');
    expect(
      visibleText(`Thanks!\n${history}\n`.replace('!\n-Pat', '!\n\n-Pat').replaceAll('\n', '\r\n')),
    ).toBe('Thanks!');
  });

  it('keeps answers between and below quoted lines', () => {
    const text =
      'On 4 May 2026, Shop wrote:\n> Which order?\n\nORD123\n\n> Which item?\n\nThe mug\n\n-- \nPat';
    expect(visibleText(text)).toBe('ORD123\n\nThe mug');
  });

  it('keeps a line that starts like an attribution above a real one', () => {
    const text = `On 3 May 2026 it broke.\nOn 4 May 2026, Shop <help@shop.example> wrote:\n> ${old}`;
    expect(visibleText(text)).toBe('On 3 May 2026 it broke.');
  });

  it.each([
    'On 3 May 2026 you wrote:\nthat I would be refunded. Was I?',
    'Sent from my office, because my phone is broken',
    'From: Pat <pat@example.com>\nSubject: Refund\n\nMy mug is broken',
    'Please refund:\n\n-Mug',
    'Two things\n-----\nthe mug -- and the lamp',
    'Mail <pat@example.com> if 1 < 2 & 3 > 2',
    'A list\n\n\n   - one\n   - two',
  ])('leaves %j as it is', (text) => {
    expect(visibleText(text)).toBe(text);
  });

  it('stays plain text when it mentions or quotes a tag', () => {
    const text = 'Your page shows <br> in the title.\nPlease fix it.';
    expect(visibleText(`${text}\n\nOn 4 May 2026, Shop wrote:\n> <p>${old}</p>`)).toBe(text);
  });

  it('finds nothing new in a bare forward', () => {
    expect(visibleText(`${headers}\n\n${old}`)).toBe('');
  });
});

describe('HTML', () => {
  it('keeps lines and decodes entities', () => {
    const html =
      '<html><head><title>Hi</title><style>p{}</style></head><p>Caf&eacute;&nbsp;<b>mug</b>\n &amp; lamp</p><div>ORD<span>123</span><br>Pat</div>';
    expect(visibleText(html)).toBe('Café mug & lamp\n\nORD123\nPat');
  });

  it.each([
    `<div class="gmail_quote"><div class="gmail_attr">On Mon, 4 May 2026 at 09:12, Shop &lt;help@shop.example&gt; wrote:<br></div><blockquote>${old}</blockquote></div>`,
    `<div class="gmail_quote">${old}</div>`,
    `<blockquote type="cite"><blockquote>older</blockquote>${old}</blockquote>`,
    `<hr><div id="divRplyFwdMsg"><b>From:</b> Shop</div><div>${old}</div>`,
    `<div class="yahoo_quoted">${old}</div>`,
    '<div class="gmail_signature">Pat Example</div>',
    '<div><img src="cid:1">\ufffc</div><div id="AppleMailSignature">Pat Example</div>',
    `<div><br><blockquote type="cite">On 4 May 2026, at 09:12, Shop wrote:</blockquote></div><blockquote type="cite">${old}</blockquote>`,
    `<div style='border:none;border-top:solid'><p class=MsoNormal><b>From:</b> Shop<br><b>Sent:</b> 04 May 2026<br><b>To:</b> Pat<o:p></o:p></p></div><p class=MsoNormal>${old}</p>`,
    `<blockquote style="border:none;border-left:solid #CCC 1.0pt">${old}</blockquote>`,
    `<s>${old}</s>`,
    `<span style="DISPLAY : none">${old}</span>`,
    `<div hidden><p>${old}</p></div>`,
    `<p style="font-size:0px">${old}</p>`,
    `<p style="color:#fff;background-color:#ffffff">${old}</p>`,
    `<div style="max-height:0;overflow:hidden">${old}</div>`,
    `<style>.note { display: none }</style><p class="big note">${old}</p>`,
    `<!-- ${old} --><script>"${old}"</script>`,
  ])('drops %j', (rest) => {
    expect(visibleText(`<div>Thanks!</div>${rest}`)).toBe('Thanks!');
  });

  it('keeps answers between quoted blocks', () => {
    const html =
      '<div class="gmail_quote"><blockquote>Which order?</blockquote><div>ORD123</div><blockquote>Which item?</blockquote><div>The mug</div></div>';
    expect(visibleText(html)).toBe('ORD123\nThe mug');
  });

  it('keeps what the writer only indented', () => {
    const html =
      '<div>Broken:<blockquote style="margin:0 0 0 40px;border:none;padding:0px">the mug</blockquote></div>';
    expect(visibleText(html)).toBe('Broken:\nthe mug');
  });

  it('shows text that sets its own size inside a layout with none', () => {
    expect(visibleText('<td style="font-size:0"><p style="font-size:14px">Hello</p></td>')).toBe(
      'Hello',
    );
  });
});
