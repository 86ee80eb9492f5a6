#pragma once

#include "images/image_scan.h"

namespace riffle {

struct ImageExport
{
    enum class Form : std::uint8_t {
        Files,        ///< FOLDER/00042_7.png, for image 42 with the label 7.
        ClassFolders, ///< FOLDER/7/00042.png
        ContactSheet, ///< One file with all images in a grid.
    };

    QString path; ///< A folder, or the contact sheet.
    Form form = Form::Files;
    ImageChoice choice{};
    QString colourMap = QStringLiteral("gray");
    bool overwrite = false;
    QStringList inputs{}; ///< Files that are not to be replaced even then.
};

/// Writes all the chosen images as PNG, or leaves nothing. Returns how many there were.
std::uint64_t exportImages(const ImageSet &set, const ImageExport &request, Job &job);

} // namespace riffle
