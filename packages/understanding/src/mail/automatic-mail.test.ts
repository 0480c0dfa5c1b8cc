import { expect, it } from '@jest/globals';
import { isAutomatic } from './automatic-mail.js';

it.each([
  { headers: { 'AUTO-SUBMITTED': 'Auto-Replied' } },
  { headers: { Precedence: 'bulk' } },
  { headers: { 'List-Id': '<news.example.com>' } },
  { headers: { 'return-path': '<>' } },
  { headers: { 'Content-Type': 'multipart/report; report-type=delivery-status' } },
  { from: 'Mail Delivery <MAILER-DAEMON@example.com>' },
  { subject: 'Automatic reply: Your refund for ORD123' },
  { subject: 'Réponse automatique : commande' },
  { subject: 'Undeliverable: Your refund' },
  { subject: 'Out of Office: Re: Your refund', text: 'Back on Monday.' },
  { subject: 'Out of office', text: 'I am away until Monday. For orders, write to sales.' },
  { text: 'I am out of the office until Monday.' },
  { text: 'Thank you for your email. I am on annual leave with limited access to email.' },
  { text: 'This is an automatic reply. We got your order.' },
  {
    text: 'I am currently out of the office and will return on 4 May. For invoices please contact accounts.',
  },
  { text: 'Ich bin bis 4. Mai nicht im Büro. In dringenden Fällen hilft das Team.' },
])('recognises %j', (mail) => {
  expect(isAutomatic(mail)).toBe(true);
});

it.each([
  {},
  { headers: { 'Auto-Submitted': 'no', 'X-Auto-Response-Suppress': 'All' }, text: 'Refund please' },
  { text: 'I was out of the office when the parcel came. Please refund ORD123.' },
  {
    text: "I'm out of the office until Monday, so I will reply when I am back. Please refund the mug.",
  },
  { text: "I'm out of the office today, can you call my mobile?" },
  { subject: 'Out of office chair is broken', text: 'I want a refund' },
  { subject: 'Re: Automatic reply: hello', text: 'Is anyone there?' },
  { text: 'I hope this is an actual person, since your last said this is an automated message.' },
  { text: 'Yes\n\n> This is an automatic reply' },
  { from: 'bouncer@example.com', text: 'Hello' },
  { from: 'noreply@forms.example', text: 'My mug from ORD123 is broken, please refund it' },
])('takes %j for a person', (mail) => {
  expect(isAutomatic(mail)).toBe(false);
});
