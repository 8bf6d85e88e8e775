#include <gmock/gmock.h>

#include "ui/form/flow.h"
#include "ui/form/layout.h"
#include "ui/form/table_layout.h"
#include "ui/form_fakes.h"

namespace goanna::ui::form {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Slots of 60 pixels, if the form has no padding.
constexpr Viewport kViewport{{1600, 900}};

std::vector<std::string_view> types(const std::vector<Element>& elements) {
    std::vector<std::string_view> all;
    for (const Element& element : elements) all.push_back(element.type);
    return all;
}

std::string repeated(std::string_view text, size_t times) {
    std::string all;
    for (size_t i = 0; i < times; ++i) all += text;
    return all;
}

/// Left, top, width and height of the last element.
std::vector<float> placed(const std::string& header, const std::string& element) {
    const Tree tree = parse({header + "size[8,9]padding[0,0]" + element});
    const Element& last = tree.elements.empty() ? tree.backgrounds.back() : tree.elements.back();
    const Rect rect = place(last, measure(tree, kViewport, 19));
    return {rect.min.x, rect.min.y, rect.width(), rect.height()};
}

TEST(FormParsing, SkipsWhatIsMalformedAndSaysWhy) {
    const Tree tree =
        parse({"size[4,4]button[1;1,1;a;A]label[0,0;a\\]b\\;c] \n box[0,0;1,1]"
               "marquee[1]container_end[]list[a;b;0,0;-1,1]size[1,1]box[0,0;1,1;red]"});
    EXPECT_THAT(types(tree.elements), ElementsAre("box", "label"));
    EXPECT_EQ(tree.elements[1].text("label"), "a]b;c");
    EXPECT_THAT(tree.problems,
                ElementsAre("button[1;1,1;a;A]: '1' is not two numbers", HasSubstr("2 arguments"),
                            HasSubstr("no such element"), HasSubstr("no such container"),
                            HasSubstr("negative"), HasSubstr("start of the form")));
}

TEST(FormParsing, OnlyANewerVersionMayHaveSurplusArguments) {
    EXPECT_EQ(parse({"formspec_version[11]box[0,0;1,1;red;more]"}).elements.size(), 0);
    EXPECT_EQ(parse({"formspec_version[12]box[0,0;1,1;red;more]"}).elements.size(), 1);
}

TEST(FormParsing, OldVersionsDrawInLayers) {
    const std::string body =
        "size[4,4]label[0,0;a]image[0,0;1,1;a]button[0,0;1,1;a;a]box[0,0;1,1;red]";
    EXPECT_THAT(types(parse({body}).elements), ElementsAre("box", "button", "image", "label"));
    EXPECT_THAT(types(parse({"formspec_version[3]" + body}).elements),
                ElementsAre("label", "image", "button", "box"));
}

TEST(FormParsing, APrependKeepsItsOwnCoordinatesAndCanBeRefused) {
    const std::string prepend = "bgcolor[red;true]box[0,0;1,1;red]";
    const Tree tree = parse({"formspec_version[4]size[4,4]box[0,0;1,1;red]", prepend});
    EXPECT_TRUE(tree.fills_screen && !tree.fills_form);
    EXPECT_TRUE(!tree.elements.at(0).real && tree.elements.at(1).real);
    EXPECT_TRUE(parse({"size[4,4]no_prepend[]", prepend}).elements.empty());
}

TEST(FormParsing, ANodeSuppliesTheContextAndValues) {
    const Tree tree =
        parse({.text = "size[4,4]list[context;a;0,0;1,1]list[current_player;b;0,0;1,1]"
                       "listring[]field[0,0;1,1;f;;${text}]",
               .context = "nodemeta:1,2,3",
               .metadata = [](std::string_view key) { return std::string(key) + "]"; }});
    EXPECT_EQ(tree.ring.at(0).inventory, "nodemeta:1,2,3");
    EXPECT_EQ(tree.ring.at(1).list, "b");
    EXPECT_EQ(tree.elements.at(0).text("value"), "text]");
}

TEST(FormParsing, StopsAtItsLimits) {
    const Tree many = parse({repeated("image[0,0;a]", kMaxFormElements + 9)});
    EXPECT_EQ(many.elements.size(), kMaxFormElements);
    EXPECT_THAT(many.problems, ElementsAre(HasSubstr("too much")));
    const std::string columns = "tablecolumns[" + std::string(kMaxFormBytes / 4, 'x') + "]";
    EXPECT_EQ(parse({columns + repeated("table[0,0;1,1;t;]", 99)}).elements.size(), 4);
    EXPECT_THAT(parse({repeated("container[0,0]", kMaxContainerDepth + 1)}).problems,
                ElementsAre(HasSubstr("too deeply")));
}

TEST(FormStyles, NamesBeatTypesAndStatesAddUp) {
    const Tree tree =
        parse({"style[b;bgcolor=red;border=;bgimg_hovered=h.png]"
               "style_type[button;bgcolor=blue;border=false;font=mono,bold;font_size=*1.5]"
               "style[b:pressed,b:odd;textcolor=lime]button_exit[0,0;1,1;b;B]"
               "style[b;bgcolor=black]"});
    const std::vector<Style>& styles = tree.elements.at(0).styles;
    EXPECT_EQ(styles[0].colour(Property::bgcolor), (Rgba{255, 0, 0}));
    EXPECT_TRUE(styles[0].flag(Property::border, true));
    EXPECT_EQ(styles[0].font(2), (Font{.pixels = 48, .bold = true, .mono = true}));
    EXPECT_EQ(styles[0].text(Property::bgimg) + styles[0].text(Property::textcolor), "");
    const Style both = style_in_state(styles, kHovered | kPressed);
    EXPECT_EQ(both.text(Property::bgimg) + both.text(Property::textcolor), "h.pnglime");
}

TEST(FormLayout, ShrinksToFitAndFollowsItsAnchor) {
    const auto form = [](const std::string& text) {
        return measure(parse({text}), kViewport, 19).form;
    };
    EXPECT_EQ(form("size[8,9]padding[0,0]"), (Rect{{486, 114}, {1114, 786}}));
    EXPECT_EQ(form("formspec_version[2]size[10,27]").size(), glm::vec2(300, 810));
    EXPECT_EQ(form("formspec_version[2]size[2,1]position[1,0]anchor[1,0]padding[0,0]"),
              (Rect{{1480, 0}, {1600, 60}}));
}

TEST(FormLayout, OldCoordinates) {
    EXPECT_THAT(placed("", "image[1,1;2,2;a]"), ElementsAre(97, 91, 120, 120));
    EXPECT_THAT(placed("", "button[1,1;2,1;a;a]"), ElementsAre(97, 97, 135, 48));
    EXPECT_THAT(placed("", "field[1,1;2,1;a;;]"), ElementsAre(75, 75, 135, 48));
    EXPECT_THAT(placed("", "textarea[1,1;2,2;a;;]"), ElementsAre(75, 93, 135, 110));
    EXPECT_THAT(placed("", "list[a;b;0,0;8,2;]"), ElementsAre(22, 22, 585, 129));
    EXPECT_THAT(placed("", "tabheader[0,0;t;a,b;1]"), ElementsAre(0, -48, 628, 48));
    EXPECT_THAT(placed("", "background[5,5;1,1;a;true]"), ElementsAre(-5, -5, 638, 682));
}

TEST(FormLayout, RealCoordinates) {
    const std::string real = "formspec_version[6]";
    EXPECT_THAT(placed(real, "container[1,1]container[1,0]container_end[]button[1,2;3,0.5;a;a]"),
                ElementsAre(120, 180, 180, 30));
    EXPECT_THAT(placed(real, "dropdown[0,0;2;d;a;1]"), ElementsAre(0, 0, 120, 60));
    EXPECT_THAT(placed(real, "list[a;b;0,0;2,2;]"), ElementsAre(0, 0, 135, 135));
    EXPECT_THAT(placed(real, "style_type[list;size=0.5;spacing=0,1]list[a;b;0,0;2,2;]"),
                ElementsAre(0, 0, 60, 120));
}

struct FormText : testing::Test {
    TableLayout table(const std::string& text) {
        return lay_out_table(parse({text}).elements.at(0), fonts, resources, 1);
    }

    Flow flowed(const std::string& text) {
        markup = parse_markup(text, kWhite);
        return flow(markup, 200, 1, fonts, resources);
    }

    Fonts fonts;
    FakeResources resources;
    Markup markup;
};

TEST_F(FormText, TableColumnsAlignColourAndIndent) {
    const TableLayout layout = table(
        "tablecolumns[color,span=2;tree;text,align=right,tooltip=Yes;image,1=a.png;text]"
        "table[0,0;5,5;t;red,0,wide words,1,x,,1,i,0]");
    ASSERT_EQ(layout.rows.size(), 2);
    const auto &first = layout.rows[0].cells, &second = layout.rows[1].cells;
    EXPECT_TRUE(layout.has_children(0));
    EXPECT_GT(second[0].x, first[0].x);
    EXPECT_EQ(first[1].x + first[1].size.x, second[1].x + second[1].size.x);
    EXPECT_EQ(first[1].colour, (Rgba{255, 0, 0}));
    EXPECT_FALSE(first[3].colour || second[1].colour);
    EXPECT_EQ(first[2].size, glm::vec2(32, 16));
    EXPECT_EQ(second[2].content, "");
    EXPECT_EQ(layout.tips[2], "Ja");
}

TEST_F(FormText, ATextListReadsColours) {
    const TableLayout layout = table("textlist[0,0;5,5;t;#00ff00green,##00ff00,#short]");
    std::vector<std::string> texts;
    for (const TableLayout::Row& row : layout.rows) texts.push_back(row.cells[0].content);
    EXPECT_THAT(texts, ElementsAre("green", "00ff00", "#short"));
    EXPECT_EQ(layout.rows[0].cells[0].colour, (Rgba{0, 255, 0}));
}

TEST_F(FormText, TagsNestAndUnknownOnesStayText) {
    flowed("<tag name=t color=red size=9><b><t>a</b>b</t><no>\\<b><action name='x \\' y' url=u>c");
    const std::vector<Markup::Span>& spans = markup.paragraphs.at(0).spans;
    ASSERT_EQ(spans.size(), 4);
    EXPECT_EQ(spans[0].look.font, (Font{9, true}));
    EXPECT_EQ(spans[1].look.font, Font{9});
    EXPECT_EQ(spans[1].look.colour, (Rgba{255, 0, 0}));
    EXPECT_EQ(spans[2].text, "<no><b>");
    EXPECT_EQ(markup.actions.at(spans[3].look.action).name, "x ' y");
}

TEST_F(FormText, WhatFailedAsATagIsNotSearchedForOthers) {
    flowed("<no a='<i>'><<b>c");
    const std::vector<Markup::Span>& spans = markup.paragraphs.at(0).spans;
    ASSERT_EQ(spans.size(), 4);
    EXPECT_EQ(spans[2].text, "a='<i>'><");
    EXPECT_EQ(spans[3].look.font, (Font{16, true}));
}

TEST_F(FormText, AnItemsAngleAndSpeedAreBounded) {
    flowed("<item name=a angle=30,-999,0 rotate=yes><item name=a angle=1,2 rotate=5000,0,0>");
    const std::vector<Markup::Span>& spans = markup.paragraphs.at(0).spans;
    EXPECT_EQ(spans.at(0).turn, (ItemTurn{{30, -180, 0}, {0, 72, 0}}));
    EXPECT_EQ(spans.at(1).turn, (ItemTurn{{0, 0, 0}, {720, 0, 0}}));
}

TEST_F(FormText, ParagraphTagsSwallowTheirNewlines) {
    const Flow text = flowed("a\n<right>b</right>\n<center>c</center>");
    ASSERT_EQ(markup.paragraphs.size(), 3);
    EXPECT_EQ(text.boxes.at(1).rect.max.x, 197);
    EXPECT_NEAR(text.boxes.at(2).rect.centre().x, 100, 1);
}

TEST_F(FormText, LinesRunAroundAFloatingImage) {
    const Flow text = flowed("<justify><img name=a float=left width=100>" + repeated("an ox ", 30));
    EXPECT_EQ(text.boxes.at(0).rect, (Rect{{3, 3}, {103, 53}}));
    EXPECT_EQ(text.boxes.at(1).rect.min.x, 113);
    int flush_right = 0, flush_left = 0;
    for (const Flow::Box& box : text.boxes) {
        EXPECT_LE(box.rect.max.x, 197);
        flush_right += box.rect.max.x >= 196;
        flush_left += box.rect.min.x == 3 && box.rect.min.y > 53;
    }
    EXPECT_GT(flush_left, 2);
    EXPECT_GT(flush_right, flush_left);
}

}  // namespace
}  // namespace goanna::ui::form
