"""Function words and question words, by language.

They tell a text's language, and say little about what a query is for. Words that are often names or nouns ("may",
"will", "can", "us") are left out. Where a language has no list, how common a word is in the store does this work.
"""

_LISTS = {
    "en": """a about after also am among an and any are as at be because been before being between both but by
        could did do does doing during each for from had has have he her here him his how i if in into is it its many me
        more most much my no not of on only onto or other our she should so some such than that the their them then
        there these they this those through to upon very was we were what when where whether which while who whom whose
        why with within would you your""",
    "de": """aber als am an auch auf aus bei bis das dass dem den der des die diese dieser durch ein eine einem einen
        einer eines er es für gibt haben hat hatte ich im in ist kann mit nach nicht oder sich sie sind über um und viel
        viele vom von wann war waren warum was welche welchem welchen welcher welches wem wen wer werden wie wird wo
        wurde wurden zu zum zur""",
    "fr": """à au aux avec ce ces cette combien comment dans de des du elle en est et être il ils je la le les leur mais
        ne nous on ont ou où par pas pour pourquoi quand que quel quelle quelles quels qui quoi sa se ses sont sur un
        une vous""",
    "es": """a al como cómo con cuál cuáles cuando cuándo cuántas cuánto cuántos de del donde dónde el en entre era es
        esta este fue fueron ha han hay la las lo los más para pero por que qué quién se sobre su sus un una y""",
    "pt": """a ao aos as com como da das de do dos e é ela ele em foi mais mas na não nas no nos o onde os ou para pela
        pelo por quais qual quando quantos que quem são se seu sua também um uma""",
    "it": """a ai al alla anche che chi come con cosa da dal degli dei del della delle di dove e è gli ha i il in la le
        lo ma nel nella non per perché più qual quale quali quando quanti si sono su un una""",
    "nl": """aan als bij dat de deze die dit door een en er heeft het hij hoe ik in is maar met naar niet of om ook op
        te uit van voor waar waarom wanneer was wat welke werd wie wordt zijn""",
    "sv": """att av de den det ett en från för har hur i inte jag med men när och om på sig som till vad var varför vem
        vilka vilken är""",
    "da": """af at blev de den der det efter en er et for fra har hvad hvem hvilke hvor hvordan hvorfor hvornår i ikke
        jeg med og om på sig som til ud var""",
    "no": """at av ble de den det en er et etter for fra har hva hvem hvilke hvor hvordan hvorfor i ikke jeg med når og
        om på seg som til ut var å""",
    "fi": """ei että hän ja joka jos kanssa kuin kuinka kuka kun miksi mikä milloin missä miten mitä mutta myös oli on
        ovat se sekä tai tämä""",
    "pl": """a ale co czy dla dlaczego do gdzie i ile jak jaki jakie jest już kiedy kto która które który na nie o od
        oraz po przez się są to w z za że""",
    "cs": """a ale byl byla co do jak jaké jako jaký je jsou k kde kdo kdy kolik která které který na nebo o od po pro
        proč s se také to v ve z za že""",
    "ro": """a al ale au când care cât câte câți ce cine cu cum că de din este fost în la lui mai nu o pe pentru sau se
        sunt să și şi un unde""",
    "hu": """a az csak de egy és ez hogy hogyan hol is ki meg melyik mi miért mikor mint nem vagy van volt""",
    "tr": """bir bu çok da daha de en gibi hangi hangisi için ile ise kadar kaç kim kimdir mi mı nasıl ne neden nedir
        nerede olan olarak ve veya""",
    "id": """adalah akan apa atau bagaimana berapa dalam dan dari dengan di ini itu juga kapan ke mana mengapa oleh pada
        siapa tidak untuk yang""",
    "ca": """a al als amb com de del dels el els en és i la les més on per però qual quan que què qui un una va""",
    "ru": """а был была были было в во где для до его ее же за и из или их к как какая какие каким какое какой когда кто
        на не но о об он она они от по почему при с сколько со у чем что это""",
    "sr": """би где да до за и из или је како када ко која које који на не од са се су у што шта""",
    "el": """από για δεν είναι ένα η ήταν θα και με μια να ο οι ποια ποιο ποιος πόσα πόσες πόσοι πότε που πού πώς σε
        στα στη στην στο στον τα τη την της τι το τον του τους των""",
    "ar": """أن أو أي أين إلى التي الذي إن بعد بين ذلك على عن في قد كان كانت كم كيف لا لم لماذا ما ماذا متى مع من هذا
        هذه هل هو هي و""",
    "fa": """آن از است این با برای به بود چرا چگونه چه در را شد شده کجا که می های و یک""",
    "hi": """इस एक और कब कहाँ का कि कितने किस किसने की के कैसे को कौन क्या क्यों गया था थी थे ने पर भी में यह लिए से है हैं""",
}
STOP_WORDS = {language: frozenset(words.split()) for language, words in _LISTS.items()}
