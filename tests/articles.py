"""Short texts in plain English, written for the tests, and ways to put them on pages."""

from onefold.dedup_core import Document

LIBRARY = """\
The central library will close its reading room for the whole of March while the glass roof is replaced.
Rain has been coming through since the autumn storms, and staff have twice had to move the map collection overnight.
Students who use the room before their examinations will be offered desks in the old corn exchange across the square.
The librarian said that loans would carry on from a counter in the entrance hall, with longer hours on Saturdays.
The work is paid for by a bequest from a former bus conductor, who read the newspapers there every morning for decades.
A small exhibition about the building and its architect is planned for the week in which the room opens again."""
ORCHARD = """\
Volunteers have grafted two hundred apple trees from cuttings taken in abandoned gardens along the railway line.
Several of the varieties were thought to be lost, and one has not been seen in a nursery catalogue since the war.
The young trees will be planted on the slope behind the primary school, where sheep are to keep the grass short.
Anyone who adopts a tree may pick its fruit, but must also turn up in February to learn how to prune it properly.
A cider maker has already asked for the windfalls, and has promised a barrel for the first harvest supper."""
LOCK = """\
Boats cannot pass the upper lock until further notice, because one of its oak gates has split below the waterline.
Divers found that a shopping trolley had been wedged against the sill, so that the gate twisted each time it was shut.
A new gate must be built to measure, and the only workshop that still makes them has orders until the end of summer.
Owners who are stranded above the lock may moor without charge, and a tanker will bring them drinking water weekly."""
VACANCY = """\
You will keep the books of a family bakery with four shops, pay its suppliers and prepare the monthly wages.
We are looking for someone who is careful with figures, patient with bakers and at ease with a spreadsheet.
The hours are regular and the office is warm. We offer a pension, a travel pass and as much bread as you can carry.
Please write to us with a short account of your experience, and tell us when you would be able to begin."""
DISCLAIMER = """\
This announcement is provided for general information and does not amount to advice of any kind whatsoever.
Although reasonable care was taken in preparing it, no warranty is given that it is accurate, complete or current.
Neither the publisher nor any of its officers accepts liability for loss that arises from reliance upon its contents.
Nothing in it creates an obligation, and it may be amended or withdrawn at any moment without a further message.
Readers in other countries should satisfy themselves that local regulations allow them to receive such material.
It may not be reproduced, stored or passed on, wholly or partly, unless written permission was obtained beforehand.
Any dispute concerning it falls under the jurisdiction of the courts at the registered seat of the publisher."""
TIDES = (
    "High water at the harbour mouth is at {} and reaches {} metres. The wind rises to {} knots by noon, with"
    " waves of {} metres beyond the breakwater. Visibility is {} miles and the sea temperature {} degrees. Small craft "
    "should keep to the marked channel, and call the watch office before they cross the bar."
)


def at(address, text, title="", **fields):
    """A page whose id is its address."""
    return Document(address, text, f"https://{address}", title, **fields)


def lines(text, start=0, end=None):
    return "\n".join(text.split("\n")[start:end])


def quoted(text):
    return "\n".join(f"> {line}" for line in text.split("\n"))


def manual_page(name, verb="Sets"):
    """One template, as the pages on a family of functions have."""
    return (
        f"{verb} how long a transfer may take. Call {name} with a number of seconds before the transfer begins.\n"
        "The value is kept for the life of the handle, and is not inherited by the handles that are cloned from it.\n"
        f"A negative value makes {name} fail, and leaves the earlier setting in force. Zero means no limit at all.\n"
        f"It is safe to call {name} from any thread, provided that no transfer is running on the handle just then."
    )
