from onefold.crawler.options import read_setup


def test_the_addons_settings_may_name_a_field_that_is_read_as_a_part_of_the_document():
    fields = {"ONEFOLD_TITLE_FIELD": "role", "ONEFOLD_PUBLISHED_FIELD": "posted"}
    setup = read_setup(fields | {"ONEFOLD_DISTINCT": "Role,town", "ONEFOLD_PREFER_BY": "-posted"})
    assert setup.chosen == {"distinct": ("title", "town"), "prefer_by": "-published"}
