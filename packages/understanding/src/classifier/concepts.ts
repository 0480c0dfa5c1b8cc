import { isOneTypoApart, wordSet } from '../words.js';

/**
 * Words that play one part in a message, across languages; `*` ends a stem and `_` joins a phrase.
 * They decide nothing: they are features, and training learns what each is worth in which company.
 */
const lexicon: Record<string, string> = {
  refund: `refund refunds refunding reimburs* rebat* restitution* compensat* repay repayment recompense money_back cash_back
    pay_back pay_me_back credited_back erstatt* ruckerstatt* zuruckerstatt* ruckzahlung geld_zuruck geld_wieder credit_me rembours* reembols* reintegr* rimbors*
    terugbetal* geld_terug terugstort* restitutie estorn* dinheiro_de_volta soldi_indietro aterbetal* pengarna_tillbaka zwrot_pieniedzy`,
  refunded:
    'refunded reimbursed repaid credited paid_back erstattet reembolsado rimborsato terugbetaald',
  money:
    'money penny cent cash funds amount payment credit dollars euros pounds quid bucks geld betrag argent montant dinero importe soldi importo dinheiro bedrag pieniadze pengar',
  back: 'back zuruck terug indietro reverse reversed reversal',
  return: `return returning returns send_back send_it_back send_everything_back send_this_back send_them_back send_these_back sending_back sending_it_back give_back give_it_back take_back take_it_back zuruckgeben zuruckschicken zurucksenden ruckgabe* rucksend* retour retours retourner retourneren renvoyer devolver
    devolucion* devolucao devuelvan restituire reso resi terugsturen zwrot zwrocic returnera`,
  returned:
    'returned sent_back sent_it_back sent_them_back posted_back dropped_off zuruckgeschickt zuruckgesendet renvoye retourne devolvi restituito teruggestuurd',
  notAboutGoods:
    'return_the_favour return_the_favor return_your_call return_my_call tax_return in_return returning_customer exchange_rate exchange_rates',
  cancel: 'cancel* storn* widerruf* annul* anular retract revoke void undo',
  replace: `replac* exchang* swap* trade switch_it switch_them send_another resend reship* substitut* another_one new_one new_pair new_ones in_its_place ersatz* umtausch* austausch* tauschen ersetzen
    remplac* echang* reemplaz* cambiar cambio sustitu* sostitu* cambiare vervang* ruil* omruil* troca* wymian* wymienic`,
  another:
    'another new different correct right fresh working bigger smaller larger neue neues neuen nouveau nouvelle autre otro otra nuevo nueva nuovo nuova altro nieuwe novo',
  send: 'send ship post mail deliver dispatch schicken senden envoyer envoyez enviar envien inviare mandare sturen stuur',
  invoice: `invoic* receipt* bill bills billing vat tax taxes gst proof_of_purchase credit_note proof_of_payment proforma pro_forma rechnung* quittung beleg mehrwertsteuer mwst factur* tva
    fattur* scontrino ricevuta iva factuur btw fatura* recibo faktur* kvitto`,
  charge:
    'charg* billed debited overcharg* deducted abgebucht berechnet debite* preleve* cobr* addebit* afgeschreven',
  person: `assistant owner customer_service customer_care human* person agent* representative* rep operator* manager* supervisor* advisor* adviser* staff employee colleague someone somebody anyone
    boss mensch* mitarbeiter* vorgesetzt* conseill* humain quelqu responsable persona alguien operador operatore qualcuno medewerker iemand mens atendente pessoa alguem konsultant*`,
  bot: 'bot bots robot* chatbot machine automated ai computer canned',
  talk: `talk* speak* chat chatting call ring connect transfer escalat* put_me_through contact reach sprechen reden verbinden anrufen parler appeler hablar parlare spreken praten falar rozmawiac porozmawiac prata`,
  policy: `policy policies terms conditions rules guarantee warranty window period deadline procedure cases circumstances situations richtlinie* ruckgaberecht
    ruckgabefrist ruckgabebedingungen frist politique delai politica plazo condiciones condizioni retourbeleid retourtermijn voorwaarden prazo`,
  eligible:
    'eligib* qualif* refundable reimbursable returnable entitled allowed covered able possible too_late moglich erstattungsfahig remboursable reembolsable rimborsabile posible possibile mogelijk',
  offer: 'accept offer allow take give akzeptieren acceptez aceptan accettate',
  status:
    'status update news progress track* happening happened stand statut nouvelles estado novedades stato',
  wait: 'wait* await* expect* pending outstanding promised warte* attend* espero esperando aspett* wacht* aguard* czekam',
  yet: 'yet still noch toujours encore todavia aun ancora nog ainda jeszcze',
  already: 'already ago last_week last_month bereits schon deja ya gia',
  processed:
    'processed issued approved confirmed agreed requested initiated accepted bearbeitet traite procesado elaborato verwerkt',
  show: 'show showing shown shows appear* see reflect* hit landed cleared',
  account: 'account bank statement card paypal konto compte cuenta conto rekening conta',
  arrive:
    'arriv* received receive came come delivered turned_up showed_up angekommen erhalten bekommen recu livre llega* llego recibido ricevuto ontvangen aangekomen chegou recebi',
  want: `want wanna need demand request requesting require insist like wish prefer rather seeking claim ask asking mochte brauche verlange voudrais veux souhaite demande
    quiero quisiera necesito solicito vorrei voglio chiedo wil quero gostaria chce prosze vill`,
  please:
    'please pls plz kindly bitte svp veuillez merci_de por_favor per_favore graag alstublieft',
  not: `not no dont doesnt didnt isnt arent wasnt werent wont cant cannot havent hasnt never neither nor without nothing
    nicht kein keine keinen nie pas ne jamais aucun nunca non mai niet geen nooit nao inte`,
  if: 'if whether in_case suppose supposing assuming hypothetically unless otherwise falls wenn ob indien',
  before: 'before thinking considering planning wondering curious bevor avant antes prima voordat',
  when: 'when how_long how_soon how_many_days eta wann wie_lange quand combien_de_temps cuando cuanto quando wanneer hoe_lang kiedy',
  where: 'where wheres wo donde dove waar onde gdzie',
  what: 'what whats which who why welche warum quel quelle pourquoi cual qual quale wat waarom',
  how: 'how wie comment como hoe jak',
  can: 'can could may kann konnen puis peux pouvez puedo pueden posso potete kan kunt',
  would: 'would will wurde',
  canYou:
    'can_you could_you would_you will_you can_u konnen_sie konnten_sie pouvez_vous pourriez_vous kunt_u kunnen_jullie',
  doYou: 'do_you does_your do_u do_i does_it are_there is_there',
  past: 'was were been did has',
  said: 'said says told supposed due overdue meant_to heard',
  usually: 'usually normally typical* general* always ever',
  days: 'day days week weeks month months tage wochen jours semaines dias semanas giorni dagen',
  size: 'size sizes medium colour color grosse taille talla taglia maat tamanho',
  total: 'total subtotal how_much paid price cost costs fee fees breakdown expenses accountant',
  check: 'check checking know tell explain find look information info',
  get: 'get getting obtain* have',
  mine: 'my meine mein meiner mon ma mi mio mijn meu minha',
  thanks: 'thank thanks thx cheers appreciate danke merci gracias grazie bedankt obrigado obrigada',
  keep: 'keep keeping behalte* garde garder quedo tenere houden',
  instead: 'instead stattdessen plutot en_lugar invece',
  damaged: `damag* broken broke crack* smash* shatter* dent dents dented scratch* scuff* chip chipped torn tear rip ripped crush* bent snapped stain* squashed mangled
    battered bashed buckled creased crumpled warped gouged ruined wrecked shards burst soaked pieces bits hole holes split beschadig* kaputt zerbrochen zerkratzt gebrochen casse* abime* endommag* brise* roto rota rotos danad* rotto rotta danneggiat* kapot
    quebrad* partid* danificad* uszkodz* trasig*`,
  defective: `defect* faulty fault malfunction* jam jams jammed crash crashes error dead died flicker* overheat* glitch* freez* leak* defekt* panne difett* avariad* defeito`,
  work: 'work works working function* turn_on switch_on power_on start funktioniert fonctionne marche funciona funziona werkt dziala',
  wrong:
    'wrong incorrect mix_up mixed_up falsch* mauvais* equivocad* incorrect* sbagliat* verkeerd* errad*',
  described:
    'describ* description advertis* pictur* photo photos listing listed misleading fake counterfeit beschreib* beschrieben decrit descripcion descri* omschrijving foto',
  lost: 'lost missing stolen vanished disappeared empty verloren fehlt perdu manque perdido falta smarrito manca kwijt',
  mind: 'mind regret second_thoughts anymore no_longer unwanted uberlegt avis opinion idea gedachten bedacht arrepend*',
  fit: 'fit fits suit suits too_small too_big too_large too_tight too_loose too_short too_long snug baggy outgrown passt passen zu_klein zu_gross trop_petit trop_grand queda past te_klein te_groot',
  twice:
    'twice double duplicat* two_times doppelt zweimal deux_fois dos_veces due_volte doppio dubbel twee_keer duas_vezes',
  order:
    'order orders parcel package purchase item items product goods delivery shipment bestellung paket artikel commande colis pedido paquete ordine pacco bestelling pakket encomenda',
};

const entries = Object.entries(lexicon).flatMap(([concept, words]) =>
  words.split(/\s+/).map((word): [string, string] => [word, concept]),
);
const conceptByEntry = new Map(entries);
const phraseStarts = new Set(
  entries.flatMap(([entry]) => (entry.includes('_') ? entry.split('_', 1) : [])),
);
const stemStarts = new Set(
  entries.flatMap(([entry]) => (entry.endsWith('*') ? entry.slice(0, 3) : [])),
);
/** The words that matter most are recognised with a typo too. */
const oftenMistyped = [
  ...wordSet(`refund refunds refunded reimburse reimbursement reimbursements compensation rebate return
    invoice invoices receipt replace replacement exchange policy guarantee someone somebody person
    operator assistant representative supervisor damaged broken cracked faulty defective different`),
];

/** A slip may swap the first two letters, but another first letter makes another word. */
function isSlipFor(word: string, known: string): boolean {
  const startsAlike = word[0] === known[0] || (word[0] === known[1] && word[1] === known[0]);
  return startsAlike && isOneTypoApart(word, known);
}

/** The word as it was meant, so that a typo loses none of its features. */
export function respelt(word: string): string {
  if (word.length < 5 || conceptOfWord(word) !== undefined) return word;
  return oftenMistyped.find((known) => isSlipFor(word, known)) ?? word;
}

function conceptOfWord(word: string): string | undefined {
  const exact = conceptByEntry.get(word);
  if (exact !== undefined || word.length < 4) return exact;
  const longestStem = stemStarts.has(word.slice(0, 3)) ? Math.min(word.length, 13) : 0;
  for (let length = longestStem; length >= 3; length -= 1) {
    const byStem = conceptByEntry.get(`${word.slice(0, length)}*`);
    if (byStem !== undefined) return byStem;
  }
  return undefined;
}

/** The concept of each word, if it has one. Every word of a phrase gets the phrase's concept. */
export function conceptsOf(words: string[]): (string | undefined)[] {
  const concepts: (string | undefined)[] = [];
  while (concepts.length < words.length) {
    const at = concepts.length;
    const word = words[at] ?? '';
    const phrase = (length: number): string | undefined =>
      conceptByEntry.get(words.slice(at, at + length).join('_'));
    const length = phraseStarts.has(word)
      ? [3, 2].find((each) => at + each <= words.length && phrase(each))
      : undefined;
    if (length === undefined) concepts.push(conceptOfWord(word));
    else concepts.push(...Array.from({ length }, () => phrase(length)));
  }
  return concepts;
}

/** The concepts that say what a message is about, and the topic of each. */
const topics = new Map(
  Object.entries({
    refund: 'refund,refunded,back',
    money: 'money',
    return: 'return,returned,cancel',
    replacement: 'replace,another',
    invoice: 'invoice,charge',
    person: 'person,bot,talk',
    policy: 'policy,remedyPolicy',
  }).flatMap(([topic, concepts]) =>
    concepts.split(',').map((concept): [string, string] => [concept, topic]),
  ),
);

export function topicOf(concept: string | undefined): string | undefined {
  return topics.get(concept ?? '');
}
